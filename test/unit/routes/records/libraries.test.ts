import { check } from "./check";

const EXPRESS = `const express = require("express");
const app = express();
app.use((req, res, next) => (req.user ? next() : res.sendStatus(401)));`;

/** The first route keeps to the caller's records, and so does the last. */
const inExpress = (setup: string, tied: string, bare: string, checked: string) => ({
  "app.js": `${EXPRESS}
${setup}
app.get("/notes/:id", async (req, res) => { res.json(await ${tied}); });
app.delete("/notes/:id", async (req, res) => { res.json(await ${bare}); }); // NO_OWNER
app.put("/notes/:id", async (req, res) => { ${checked}; res.end(); });`,
});

describe("records without their owner, by library", () => {
  it("Mongoose", () =>
    check(
      inExpress(
        'const Note = require("mongoose").model("Note", {});',
        "Note.findOne({ _id: req.params.id, author: req.user._id })",
        "Note.findByIdAndDelete(req.params.id)",
        "const note = await Note.findById(req.params.id); if (!note.author.equals(req.user._id)) return res.sendStatus(403); await note.save()",
      ),
    ));

  it("Sequelize", () =>
    check(
      inExpress(
        'const models = require("./models");',
        "models.Note.findOne({ where: { id: req.params.id, UserId: req.user.id } })",
        "models.Note.destroy({ where: { id: req.params.id } })",
        "await models.Note.update({ text: req.body.text }, { where: { id: req.params.id, UserId: req.user.id } })",
      ),
    ));

  it("Knex", () =>
    check(
      inExpress(
        'const knex = require("knex")({});',
        'knex("notes").where("id", req.params.id).andWhere("user_id", req.user.id).first()',
        'knex("notes").where({ id: req.params.id }).del()',
        'await knex("notes").update({ text: req.body.text }).where({ id: req.params.id, user_id: req.user.id })',
      ),
    ));

  it("Drizzle", () =>
    check(
      inExpress(
        'const { and, eq } = require("drizzle-orm");\nconst { db, notes } = require("./schema");',
        "db.select().from(notes).where(and(eq(notes.id, req.params.id), eq(notes.userId, req.user.id)))",
        "db.delete(notes).where(eq(notes.id, req.params.id))",
        "await db.update(notes).set(req.body).where(and(eq(notes.id, req.params.id), eq(notes.userId, req.user.id)))",
      ),
    ));

  it("SQL with bound values", () =>
    check(
      inExpress(
        'const pool = new (require("pg").Pool)();',
        'pool.query("SELECT * FROM notes WHERE user_id = $2 AND id = $1", [req.params.id, req.user.id])',
        'pool.query("DELETE FROM notes WHERE id = $1", [req.params.id])',
        'pool.prepare("UPDATE notes SET text = ? WHERE id = ? AND user_id = ?").run(req.body.text, req.params.id, req.user.id)',
      ),
    ));

  it("TypeORM behind a service of Nest", () =>
    check({
      "notes.ts": `import { Controller, Delete, Get, Injectable, Param, Req, UseGuards } from "@nestjs/common";
import { AuthGuard } from "@nestjs/passport";
import { Repository } from "typeorm";
@Injectable()
export class NotesService {
  constructor(private readonly repository: Repository<Note>) {}
  one(id: string, userId: string) { return this.repository.findOne({ where: { id, user: { id: userId } } }); }
  drop(id: string) { return this.repository.delete(id); }
}
@Controller("notes")
@UseGuards(AuthGuard("jwt"))
export class NotesController {
  constructor(private readonly notes: NotesService) {}
  @Get(":id") show(@Param("id") id: string, @Req() req) { return this.notes.one(id, req.user.id); }
  @Delete(":id") remove(@Param("id") id: string) { return this.notes.drop(id); } // NO_OWNER
}`,
    }));

  it("Prisma in the routes of Next", () =>
    check({
      "package.json": '{ "dependencies": { "next": "15" } }',
      "app/api/notes/route.ts": `import { getServerSession } from "next-auth";
import { prisma } from "@/db";
export async function GET() {
  const session = await getServerSession();
  if (!session) return new Response(null, { status: 401 });
  return Response.json(await prisma.note.findMany({ where: { userId: session.user.id } }));
}
export async function DELETE(request: Request) {
  const session = await getServerSession();
  if (!session) return new Response(null, { status: 401 });
  const { searchParams } = new URL(request.url);
  await prisma.note.delete({ where: { id: searchParams.get("id") } }); // NO_OWNER
}`,
    }));

  it("Django", () =>
    check({
      "shop/models.py": "from django.db import models\nclass Order(models.Model):\n    pass\n",
      "shop/urls.py": `from django.urls import path
from . import views
urlpatterns = [path("orders/<int:pk>/", views.show), path("orders/<int:pk>/edit/", views.edit), path("orders/<int:pk>/cancel/", views.cancel)]`,
      "shop/views.py": `from django.contrib.auth.decorators import login_required
from django.shortcuts import get_object_or_404
from .models import Order
@login_required
def show(request, pk):
    return request.user.order_set.get(pk=pk)
@login_required
def edit(request, pk):
    get_object_or_404(Order.objects.filter(customer__user=request.user), pk=pk).save()
@login_required
def cancel(request, pk):
    Order.objects.filter(pk=pk).update(cancelled_by=request.user)  # NO_OWNER
`,
    }));

  it("SQLAlchemy in FastAPI", () =>
    check({
      "main.py": `from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import OAuth2PasswordBearer
from sqlalchemy import select
from sqlalchemy.orm import Session
app = FastAPI()
scheme = OAuth2PasswordBearer("token")
class Item:
    __tablename__ = "items"
def get_current_user(token=Depends(scheme)):
    return decode(token)
@app.get("/items/{item_id}")
def read(item_id: int, db: Session = Depends(get_db), user=Depends(get_current_user)):
    return db.execute(select(Item).where(Item.id == item_id, Item.owner_id == user.id)).scalar_one()
@app.put("/items/{item_id}")
def write(item_id: int, db: Session = Depends(get_db), user=Depends(get_current_user)):
    item = db.get(Item, item_id)
    if item.owner_id != user.id:
        raise HTTPException(status_code=403)
@app.delete("/items/{item_id}")
def remove(item_id: int, db: Session = Depends(get_db), user=Depends(get_current_user)):
    item = db.query(Item).filter(Item.id == item_id).first()  # NO_OWNER
    db.delete(item)
`,
    }));

  it("Flask-SQLAlchemy", () =>
    check({
      "models.py": "from flask_sqlalchemy import SQLAlchemy\ndb = SQLAlchemy()\nclass Bill(db.Model):\n    pass\n",
      "app.py": `from flask import Flask
from flask_login import current_user, login_required
from models import Bill, db
app = Flask(__name__)
@app.get("/bills/<int:bill_id>")
@login_required
def show(bill_id):
    return Bill.query.filter_by(id=bill_id, user_id=current_user.id).first_or_404()
@app.get("/bills/<int:bill_id>/pdf")
@login_required
def pdf(bill_id):
    return Bill.query.get_or_404(bill_id).pdf  # NO_OWNER
`,
    }));

  it("Spring Data", () =>
    check({
      "Notes.java": `import java.security.Principal;
import org.springframework.web.bind.annotation.*;
import org.springframework.security.access.prepost.PreAuthorize;
@org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity class Security {}
@RestController @RequestMapping("/notes") @PreAuthorize("isAuthenticated()")
class Notes {
  private NoteRepository noteRepository;
  @GetMapping("/{id}") Note show(@PathVariable long id, Principal principal) {
    return noteRepository.findByIdAndOwnerName(id, principal.getName()).orElseThrow();
  }
  @PutMapping("/{id}") void edit(@PathVariable long id, Principal principal) {
    Note note = noteRepository.findById(id).orElseThrow();
    if (!note.getOwner().getName().equals(principal.getName())) throw new AccessDeniedException("");
    noteRepository.save(note);
  }
  @PatchMapping("/{id}") @PreAuthorize("@notes.owns(#id)") void patch(@PathVariable long id) {
    noteRepository.save(noteRepository.findById(id).orElseThrow());
  }
  @DeleteMapping("/{id}") void remove(@PathVariable long id) {
    noteRepository.deleteById(id); // NO_OWNER
  }
}
interface NoteRepository extends org.springframework.data.jpa.repository.JpaRepository<Note, Long> {}`,
    }));

  it("Entity Framework", () =>
    check({
      "Notes.cs": `using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;
using Microsoft.EntityFrameworkCore;
public class Note { public int Id { get; set; } public string OwnerId { get; set; } }
public class AppDb : DbContext { public DbSet<Note> Notes { get; set; } }
[Authorize, ApiController, Route("notes")]
public class NotesController(AppDb db) : ControllerBase {
  [HttpGet("{id}")] public async Task<IActionResult> Show(int id) {
    var userId = User.FindFirstValue(ClaimTypes.NameIdentifier);
    return Ok(await db.Notes.FirstOrDefaultAsync(n => n.Id == id && n.OwnerId == userId));
  }
  [HttpPut("{id}")] public async Task Edit(int id) {
    var userId = User.FindFirstValue(ClaimTypes.NameIdentifier);
    db.Notes.Update(await db.Notes.Where(n => n.OwnerId == userId).SingleAsync(n => n.Id == id));
  }
  [HttpDelete("{id}")] public async Task Remove(int id) {
    var note = await db.Notes.FindAsync(id); // NO_OWNER
    db.Notes.Remove(note);
  }
}`,
    }));

  it("GORM and database/sql", () =>
    check({
      "main.go": `package main
import ("database/sql"; "github.com/gin-gonic/gin"; "gorm.io/gorm")
type Note struct { gorm.Model; UserID int }
var db *gorm.DB
var pool *sql.DB
func auth(c *gin.Context) {
  if c.GetHeader("Authorization") == "" { c.AbortWithStatus(401); return }
  c.Set("userID", parse(c.GetHeader("Authorization")))
}
func main() {
  r := gin.Default()
  r.Use(auth)
  r.GET("/notes/:id", func(c *gin.Context) {
    var note Note
    db.Where("id = ? AND user_id = ?", c.Param("id"), c.GetInt("userID")).First(&note)
  })
  r.PUT("/notes/:id", func(c *gin.Context) {
    var note Note
    db.First(&note, c.Param("id"))
    if note.UserID != c.GetInt("userID") { c.AbortWithStatus(403); return }
    db.Save(&note)
  })
  r.DELETE("/notes/:id", func(c *gin.Context) {
    db.Delete(&Note{}, c.Param("id")) // NO_OWNER
  })
  r.PATCH("/notes/:id", func(c *gin.Context) {
    pool.ExecContext(c, "UPDATE notes SET user_id = ? WHERE id = ?", c.GetInt("userID"), c.Param("id")) // NO_OWNER
  })
}`,
    }));

  it("Eloquent, also where the framework loads the record", () =>
    check({
      "app/Note.php": "<?php\nnamespace App;\nclass Note extends \\Illuminate\\Database\\Eloquent\\Model {}",
      "routes/web.php": `<?php
use Illuminate\\Support\\Facades\\Route;
use App\\NoteController;
Route::middleware('auth')->group(function () {
  Route::get('/notes/{id}', [NoteController::class, 'show']);
  Route::put('/notes/{note}', [NoteController::class, 'update']);
  Route::patch('/notes/{note}', [NoteController::class, 'rename'])->middleware('can:update,note');
  Route::delete('/notes/{note}', [NoteController::class, 'destroy']);
});`,
      "app/NoteController.php": `<?php
namespace App;
use Illuminate\\Http\\Request;
class NoteController {
  public function show(Request $request, $id) { return $request->user()->notes()->findOrFail($id); }
  public function update(Request $request, Note $note) { $this->authorize('update', $note); $note->update($request->all()); }
  public function rename(Request $request, Note $note) { $note->update($request->all()); }
  public function destroy(Note $note) { $note->delete(); } // NO_OWNER
}`,
    }));

  it("Active Record", () =>
    check({
      "config/routes.rb": "Rails.application.routes.draw do\n  resources :notes, only: [:show, :update, :destroy]\nend",
      "app/models/note.rb": "class Note < ApplicationRecord\nend",
      "app/controllers/notes_controller.rb": `class NotesController < ActionController::Base
  before_action :authenticate_user!
  def show
    @note = current_user.notes.find(params[:id])
  end
  def update
    @note = Note.find(params[:id])
    authorize @note
    @note.update!(text: params[:text])
  end
  def destroy
    Note.find(params[:id]).destroy # NO_OWNER
  end
end`,
    }));
});
