import { checkAccess, checkFindings } from "./check";

describe("code that looks like a guard", () => {
  it("is none in Express", async () => {
    const files = {
      "app.js": `const app = require("express")();
      const db = new (require("@prisma/client").PrismaClient)();
      const ok = (req, res) => res.json({});
      const limited = (req, res, next) => (!req.user && counter.isOver(req.ip) ? res.sendStatus(429) : next());
      const banned = (req, res, next) => (req.user && req.user.banned ? res.sendStatus(403) : next());
      const sameOrigin = (req, res, next) => (req.body.check !== req.session.csrfToken ? res.sendStatus(403) : next());
      const identify = async (req, res, next) => {
        const header = req.headers.authorization;
        if (!header) return next();
        const user = await db.user.findFirst({ where: { key: header } });
        if (!user) return res.sendStatus(401);
        req.user = user;
        next();
      };
      app.get("/public1", limited, ok);
      app.get("/public2", banned, ok);
      app.post("/public3", sameOrigin, ok);
      app.get("/public4", identify, ok);
      app.get("/public5", (req, res) => { if (!req.user) return res.json([]); res.json(req.user.notes); });
      app.get("/public6", (req, res) => { if (!req.user) return res.render("welcome"); res.render("home"); });
      app.post("/public7", (req, res) => { if (req.user) req.logout(); res.redirect("/login"); });
      app.post("/public8", async (req, res) => {
        const user = await db.user.findFirst({ where: { name: req.body.user } });
        if (!user || user.role !== "admin") return res.sendStatus(401);
        req.session.user = user;
        res.end();
      });
      app.get("/public9/:user", async (req, res) => { if (!req.params.user) return res.sendStatus(404); res.end(); });
      app.post("/public10", async (req, res) => {
        const answer = await fetch("https://example.com", { headers: { authorization: process.env.KEY } });
        if (answer.status === 401) return res.sendStatus(401);
        res.end();
      });`,
    };
    await checkAccess(files);
    await checkFindings(files);
  });

  it("is none in Flask or Rails", async () => {
    const files = {
      "app.py": `from flask import Flask, abort, flash, redirect, request, session
from flask_login import current_user
app = Flask(__name__)

@app.post("/p/public1")
def comment():
    author = current_user.name if current_user.is_authenticated else request.form["name"]
    if not author:
        abort(400)
    Comment.create(author=author)
    return redirect("/")

@app.get("/p/public2/<user>")
def page(user):
    found = User.query.filter_by(name=user).first()
    if not found.is_admin:
        abort(404)
    return ""

@app.post("/p/user")
def remove():
    if not current_user.is_authenticated:
        flash("no")
        response = redirect("/login")
    else:
        Note.query.filter_by(id=request.form["id"]).delete()
        response = redirect("/")
    return response
`,
      "config/routes.rb": `Rails.application.routes.draw do
  get "r/public1/:id", to: "people#show"
  delete "r/user/:id", to: "people#destroy"
  post "r/admin/:id", to: "people#update"
end`,
      "app/controllers/people_controller.rb": `class PeopleController < ActionController::Base
  before_action :find_user, only: :show
  def show
    redirect_to root_path unless @user
  end
  def destroy
    redirect_to login_path and return unless current_user
    Note.find(params[:id]).destroy
  end
  def update
    return head(:forbidden) unless current_user&.has_role?(:admin)
    Plan.find(params[:id]).update(params)
  end
  private
  def find_user
    @user = User.find_by(name: params[:id])
  end
end`,
    };
    await checkAccess(files);
    await checkFindings(files);
  });

  it("is told from one in Nest", () =>
    checkAccess({
      "app.ts": `import { Controller, Get, Injectable, SetMetadata, UnauthorizedException, UseGuards } from "@nestjs/common";
      import { Reflector } from "@nestjs/core";
      import { JwtService } from "@nestjs/jwt";
      const Open = () => SetMetadata("open", true);
      const Needs = (...roles: string[]) => SetMetadata("roles", roles);
      @Injectable() class Gate {
        constructor(private jwt: JwtService, private reflector: Reflector) {}
        async canActivate(context) {
          if (this.reflector.getAllAndOverride("open", [context.getHandler(), context.getClass()])) return true;
          const request = context.switchToHttp().getRequest();
          const [type, token] = request.headers.authorization?.split(" ") ?? [];
          try { request["user"] = await this.jwt.verifyAsync(token); } catch { throw new UnauthorizedException(); }
          return true;
        }
      }
      @Injectable() class Roles {
        constructor(private reflector: Reflector) {}
        canActivate(context) {
          const wanted = this.reflector.get("roles", context.getHandler());
          if (!wanted) return true;
          const { user } = context.switchToHttp().getRequest();
          return wanted.some((role) => user.roles?.includes(role));
        }
      }
      @Controller() @UseGuards(Gate, Roles) class Pages {
        @Open() @Get("public") a() {}
        @Get("user") b() {}
        @Needs("admin") @Get("admin") c() {}
      }`,
    }));

  it("is told from one in PHP's pages", () =>
    checkAccess({
      "user.php": `<?php session_start(); if (!isset($_SESSION['user_id'])) { header('Location: login.php'); exit; } echo $_GET['a'] + 1;`,
      "user2.php": `<?php function isLoggedIn() { $own = $_SESSION['shop']; return isset($own['who']); }
        if (!isLoggedIn()) { header('Location: start.php'); exit; } echo $_GET['a'] + 1;`,
      "admin.php": `<?php session_start(); if ($_SESSION['role'] !== 'admin') die('no'); echo $_GET['a'] + 1;`,
    }));
});
