import assert from "node:assert/strict";
import { check } from "./check";

describe("records without their owner, through a project's layers", () => {
  it("a service of Spring that finds out who is calling", () =>
    check({
      "Tasks.java": `import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.bind.annotation.*;
class TaskService {
  private TaskRepository tasks;
  private UserRepository users;
  private User me() { return users.findByName(SecurityContextHolder.getContext().getAuthentication().getName()); }
  List<Task> list() { return tasks.findAllByUser(me()); }
  void rename(long id, String title) { Task task = tasks.findById(id).orElseThrow(); task.setTitle(title); }
  void remove(long id) { tasks.delete(tasks.findById(id).filter(t -> t.getUser().equals(me())).orElseThrow()); }
}
interface TaskRepository extends org.springframework.data.jpa.repository.JpaRepository<Task, Long> {}
@org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity class Security {}
@RestController @RequestMapping("/tasks") @PreAuthorize("isAuthenticated()")
class Tasks {
  private TaskService service;
  @GetMapping List<Task> list() { return service.list(); }
  @PutMapping("/{id}") void rename(@PathVariable long id, @RequestParam String title) { service.rename(id, title); } // NO_OWNER
  @DeleteMapping("/{id}") void remove(@PathVariable long id) { service.remove(id); }
}`,
    }));

  it("a policy that an annotation names", () =>
    check({
      "Notes.java": `import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.*;
@org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity class Security {}
@RestController @RequestMapping("/notes") @PreAuthorize("isAuthenticated()")
class Notes {
  private NoteRepository noteRepository;
  @PutMapping("/{id}") @PreAuthorize("@rights.owns(#id)") void edit(@PathVariable long id) { noteRepository.findById(id); }
  @DeleteMapping("/{id}") void remove(@PathVariable long id) { noteRepository.deleteById(id); } // NO_OWNER
}`,
    }));

  it("generated queries in Go", () =>
    check({
      "main.go": `package main
import ("context"; "database/sql"; "net/http"; "strconv"; "github.com/go-chi/chi/v5")
type Queries struct { db *sql.DB }
type GetNoteParams struct { ID int; UserID int }
const getNote = \`-- name: GetNote :one
SELECT id, text FROM notes WHERE id = $1 AND user_id = $2\`
const deleteNote = \`-- name: DeleteNote :exec
DELETE FROM notes WHERE id = $1\`
func (q *Queries) GetNote(ctx context.Context, arg GetNoteParams) { q.db.QueryRowContext(ctx, getNote, arg.ID, arg.UserID) }
func (q *Queries) DeleteNote(ctx context.Context, id int) { q.db.ExecContext(ctx, deleteNote, id) }
type Server struct { queries *Queries }
func auth(next http.Handler) http.Handler {
  return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
    if r.Header.Get("Authorization") == "" { w.WriteHeader(401); return }
    next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), "userID", parse(r.Header.Get("Authorization")))))
  })
}
func (s *Server) show(w http.ResponseWriter, r *http.Request) {
  id, _ := strconv.Atoi(chi.URLParam(r, "id"))
  s.queries.GetNote(r.Context(), GetNoteParams{ID: id, UserID: r.Context().Value("userID").(int)})
}
func (s *Server) remove(w http.ResponseWriter, r *http.Request) {
  id, _ := strconv.Atoi(chi.URLParam(r, "id"))
  s.queries.DeleteNote(r.Context(), id) // NO_OWNER
}
func main() {
  s := &Server{queries: &Queries{}}
  r := chi.NewRouter()
  r.Use(auth)
  r.Get("/notes/{id}", s.show)
  r.Delete("/notes/{id}", s.remove)
  http.ListenAndServe(":80", r)
}`,
    }));

  it("the query set of a view in Django REST framework", async () => {
    const { routes } = await check({
      "app/models.py": "from django.db import models\nclass Note(models.Model):\n    pass\n",
      "app/urls.py": `from rest_framework.routers import SimpleRouter
from .views import Notes
router = SimpleRouter()
router.register("notes", Notes)
urlpatterns = router.urls`,
      "app/views.py": `from rest_framework import permissions, viewsets
from rest_framework.decorators import action
from .models import Note
class Notes(viewsets.ModelViewSet):
    permission_classes = [permissions.IsAuthenticated]
    def get_queryset(self):
        return Note.objects.filter(owner=self.request.user)
    @action(detail=True, methods=["post"])
    def pin(self, request, pk):
        self.get_object()
        Note.objects.filter(pk=pk).update(pinned=True)
    @action(detail=True, methods=["post"])
    def clear(self, request, pk):
        Note.objects.get(pk=pk).delete()  # NO_OWNER
`,
    });
    const removal = routes.find(({ method }) => method === "DELETE");
    assert.ok(removal?.guards.some(({ name }) => name === "note by owner"));
  });

  it("the procedures of tRPC", () =>
    check({
      "router.ts": `import { initTRPC, TRPCError } from "@trpc/server";
import { z } from "zod";
const t = initTRPC.create();
const guarded = t.procedure.use(({ ctx, next }) => {
  if (!ctx.session?.user) throw new TRPCError({ code: "UNAUTHORIZED" });
  return next();
});
export const appRouter = t.router({
  list: guarded.query(({ ctx }) => ctx.db.post.findMany({ where: { createdById: ctx.session.user.id } })),
  remove: guarded
    .input(z.object({ id: z.string() }))
    .mutation(({ ctx, input }) => ctx.db.post.delete({ where: { id: input.id } })), // NO_OWNER
});`,
    }));

  it("the filters of nested resources in Rails", () =>
    check({
      "config/routes.rb": `Rails.application.routes.draw do
  resources :projects, only: [] do
    resources :tasks, only: [:index, :show, :update, :destroy]
  end
end`,
      "app/models/task.rb": "class Task < ApplicationRecord\nend",
      "app/controllers/tasks_controller.rb": `class TasksController < ActionController::Base
  before_action :authenticate_user!
  before_action :set_project
  before_action :set_task, except: :index
  def index
    @tasks = @project.tasks
  end
  def show; end
  def update
    @task.update(params.permit(:title))
  end
  def destroy
    @task.destroy
  end
  private
  def set_project
    @project = current_user.projects.find(params[:project_id])
  end
  def set_task
    @task = Task.find(params[:id]) # OTHER_ID
  end
end`,
    }));

  it("plain pages of PHP", () => {
    const page = (code: string) => `<?php
session_start();
if (!isset($_SESSION['user_id'])) { header('Location: login.php'); exit; }
$pdo = new PDO('sqlite:app.db');
${code}`;
    return check({
      "note.php": page(`$query = $pdo->prepare('SELECT * FROM notes WHERE id = :id AND user_id = :user');
$query->execute([':id' => $_GET['id'], ':user' => $_SESSION['user_id']]);`),
      "delete.php": page("$pdo->query('DELETE FROM notes WHERE id = ' . (int) $_GET['id']); // NO_OWNER"),
    });
  });

  it("a policy and a repository in ASP.NET", () =>
    check({
      "Orders.cs": `using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;
public interface IOrderRepository { Task<Order> GetByIdAsync(int id); Task DeleteAsync(Order order); }
public class OrderRepository(ShopContext context) : IOrderRepository {
  public async Task<Order> GetByIdAsync(int id) => await context.Orders.FirstAsync(order => order.Id == id);
  public async Task DeleteAsync(Order order) => context.Orders.Remove(order);
}
[Authorize, ApiController, Route("orders")]
public class OrdersController(IOrderRepository orders, IAuthorizationService rights) : ControllerBase {
  [HttpGet("{id}")] public async Task<IActionResult> Show(int id) {
    var order = await orders.GetByIdAsync(id);
    if (!(await rights.AuthorizeAsync(User, order, "Owner")).Succeeded) return Forbid();
    return Ok(order);
  }
  [HttpDelete("{id}")] public async Task Remove(int id) {
    await orders.DeleteAsync(await orders.GetByIdAsync(id)); // NO_OWNER
  }
}`,
    }));
});
