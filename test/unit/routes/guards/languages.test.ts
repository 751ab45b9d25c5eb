import assert from "node:assert/strict";
import { checkAccess, guardsOf } from "./check";

describe("guards in Python", () => {
  it("are read in Flask's decorators, hooks and views", async () => {
    const result = await checkAccess({
      "app.py": `
from functools import wraps
from flask import Flask, Blueprint, abort, g, redirect, request, session, url_for
from flask_login import current_user, login_required
from flask_jwt_extended import jwt_required
app = Flask(__name__)
inner = Blueprint("inner", __name__)

def members(view):
    @wraps(view)
    def wrapped(*args, **kwargs):
        if "user_id" not in session:
            return redirect(url_for("start"))
        return view(*args, **kwargs)
    return wrapped

def needs(right):
    def decorate(view):
        def wrapped(**kwargs):
            if not current_user.can(right):
                abort(403)
            return view(**kwargs)
        return wrapped
    return decorate

@inner.before_request
def gate():
    if g.user is None:
        return "No", 401

@app.get("/user1")
@members
def a(): return ""

@app.get("/user2")
@login_required
def b(): return ""

@app.get("/admin1")
@needs("publish")
def c(): return ""

@inner.get("/user3")
def d(): return ""

@app.get("/public1")
@jwt_required(optional=True)
def e(): return ""

@login_required
@app.get("/public2")
def f(): return ""

app.register_blueprint(inner)
`,
    });
    assert.deepEqual(guardsOf(result, "/admin1"), ["role needs publish"]);
  });

  it("are read in FastAPI's dependencies", () =>
    checkAccess({
      "app.py": `
from typing import Annotated
import jwt
from fastapi import Depends, FastAPI, Header, HTTPException, status
from fastapi.security import OAuth2PasswordBearer
app = FastAPI()
scheme = OAuth2PasswordBearer(tokenUrl="t")
lenient = OAuth2PasswordBearer(tokenUrl="t", auto_error=False)

def who(token: Annotated[str, Depends(scheme)]):
    failure = HTTPException(status_code=status.HTTP_401_UNAUTHORIZED)
    try:
        return jwt.decode(token, "k")
    except jwt.PyJWTError:
        raise failure

def whoever(token: str = Depends(lenient)):
    return jwt.decode(token, "k") if token else None

Who = Annotated[dict, Depends(who)]

def boss(person: Who):
    if not person.is_superuser:
        raise HTTPException(403)
    return person

def keyed(x_api_key: str = Header(None)):
    if x_api_key != KEY:
        raise HTTPException(403)

@app.get("/user1")
def a(person: Who): return 1

@app.get("/admin1", dependencies=[Depends(boss)])
def b(): return 1

@app.get("/admin2")
def c(person: Who):
    if person.role != "admin":
        raise HTTPException(403)

@app.get("/public1")
def d(person = Depends(whoever)): return 1

@app.get("/user2", dependencies=[Depends(keyed)])
def e(): return 1
`,
    }));

  it("are read in Django's views", () =>
    checkAccess({
      "shop/urls.py": `
from django.urls import path
from . import views
urlpatterns = [path("user1", views.a), path("admin1", views.b), path("admin2", views.c), path("admin3", views.d), path("public", views.e), path("admin4", views.F.as_view())]`,
      "shop/views.py": `
from django.contrib.auth.decorators import login_required, permission_required, user_passes_test
from django.contrib.auth.mixins import UserPassesTestMixin
from django.core.exceptions import PermissionDenied
from django.shortcuts import redirect, render
from django.views import View

@login_required
def a(request): return render(request, "a")

@permission_required("shop.change_item")
def b(request): return render(request, "a")

@user_passes_test(lambda person: person.is_staff)
def c(request): return render(request, "a")

def d(request):
    if not request.user.has_perm("shop.change_item"):
        raise PermissionDenied
    return render(request, "a")

def e(request):
    if request.user.is_authenticated:
        return redirect("home")
    return render(request, "a")

class F(UserPassesTestMixin, View):
    def test_func(self): return self.request.user.is_superuser
    def get(self, request): return render(request, "a")
`,
    }));
});

describe("guards in Go", () => {
  it("are read in middleware that wraps a handler", () =>
    checkAccess({
      "main.go": `package main
import ("context"; "errors"; "net/http")
type Person struct { Role string }
type key int
const personKey key = 0
func lookUp(r *http.Request) (*Person, error) {
  cookie, err := r.Cookie("session")
  if err != nil { return nil, errors.New("none") }
  return store.Find(cookie.Value)
}
func members(next http.Handler) http.Handler {
  return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
    person, err := lookUp(r)
    if err != nil { http.Error(w, "no", http.StatusUnauthorized); return }
    next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), personKey, person)))
  })
}
func page(w http.ResponseWriter, r *http.Request) {}
func boss(w http.ResponseWriter, r *http.Request) {
  person := r.Context().Value(personKey).(*Person)
  if person.Role != "admin" { w.WriteHeader(403); return }
}
func main() {
  mux := http.NewServeMux()
  mux.HandleFunc("GET /public", page)
  mux.Handle("GET /user", members(http.HandlerFunc(page)))
  mux.Handle("GET /admin", members(http.HandlerFunc(boss)))
  http.ListenAndServe(":80", mux)
}`,
    }));

  it("are read in Gin, where only an abort stops a request, and in Echo", () =>
    checkAccess({
      "a/main.go": `package main
import "github.com/gin-gonic/gin"
func members() gin.HandlerFunc {
  return func(c *gin.Context) {
    claims, err := tokens.Parse(c.GetHeader("Authorization"))
    if err != nil { c.AbortWithStatus(401); return }
    c.Set("claims", claims)
    c.Next()
  }
}
func boss(c *gin.Context) {
  if c.GetString("role") != "admin" { c.JSON(403, nil); c.Abort() }
}
func leaky(c *gin.Context) {
  if c.GetHeader("Authorization") == "" { c.JSON(401, nil); return }
  c.Next()
}
func page(c *gin.Context) {}
func main() {
  r := gin.Default()
  r.GET("/g/user", members(), page)
  r.GET("/g/admin", members(), boss, page)
  r.GET("/g/public", leaky, page)
}`,
      "b/main.go": `package main
import "github.com/labstack/echo/v4"
func members(next echo.HandlerFunc) echo.HandlerFunc {
  return func(c echo.Context) error {
    if c.Get("user") == nil { return echo.ErrUnauthorized }
    return next(c)
  }
}
func main() {
  e := echo.New()
  e.GET("/e/user", func(c echo.Context) error { return nil }, members)
}`,
    }));
});

describe("guards in PHP", () => {
  it("are read in Laravel's middleware and controllers", () =>
    checkAccess({
      "routes/web.php": `<?php
use Illuminate\\Support\\Facades\\Route;
use App\\Pages;

Route::get('/user1', [Pages::class, 'plain'])->middleware('auth');
Route::get('/admin1', [Pages::class, 'plain'])->middleware('role:editor');
Route::get('/admin2', [Pages::class, 'aborting']);
Route::get('/admin3', [Pages::class, 'gated']);
Route::get('/user2/{post}', [Pages::class, 'own'])->middleware('auth');
Route::get('/user3', [Pages::class, 'checking']);
Route::get('/public', [Pages::class, 'plain'])->middleware('guest');`,
      "bootstrap/app.php": `<?php
use Illuminate\\Foundation\\{Application, Configuration\\Middleware};
return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php')->withMiddleware(function (Middleware $middleware) {
  $middleware->alias(['role' => \\App\\HasRole::class]);
})->create();`,
      "app/HasRole.php": `<?php
namespace App;
class HasRole {
  public function handle($request, \\Closure $next, $role) {
    if (!$request->user()->hasRole($role)) return redirect('home');
    return $next($request);
  }
}`,
      "app/Pages.php": `<?php
namespace App;
use Illuminate\\Support\\Facades\\{Auth, Gate};
class Pages extends \\Illuminate\\Routing\\Controller {
  public function plain() { return view('a'); }
  public function aborting() { abort_unless(auth()->user()->is_admin, 403); return view('a'); }
  public function gated() { if (Gate::denies('edit-settings')) abort(403); return view('a'); }
  public function own(Post $post) { $this->authorize('update', $post); return view('a'); }
  public function checking() { if (!Auth::check()) return redirect('/login'); return view('a'); }
}`,
    }));
});

describe("guards in Ruby", () => {
  it("are read in filters and actions", () =>
    checkAccess({
      "config/routes.rb": `Rails.application.routes.draw do
  get "user1", to: "pages#a"
  get "admin1", to: "pages#b"
  get "user2", to: "pages#c"
  get "public", to: "pages#d"
  get "user3/:id", to: "pages#e"
end`,
      "app/controllers/pages_controller.rb": `class PagesController < ActionController::Base
  before_action :members, only: [:a, :b]
  before_action :bosses, only: :b
  before_action :authenticate_user!, only: [:c, :e]
  def a; end
  def b; end
  def c; end
  def d
    @greeting = person ? person.name : "guest"
  end
  def e
    @post = Post.find(params[:id])
    authorize @post
  end
  private
  def person
    @person ||= User.find_by(id: session[:user_id])
  end
  def members
    redirect_to root_path unless person
  end
  def bosses
    head :forbidden unless person.admin?
  end
end`,
    }));
});

describe("guards that find the caller by themselves", () => {
  it("are read where Rails keeps the caller on a class", () =>
    checkAccess({
      "config/routes.rb": `Rails.application.routes.draw do
  get "user1", to: "pages#a"
  get "user2", to: "pages#b"
  get "admin", to: "pages#c"
  get "unknown/:id", to: "pages#d"
end`,
      "app/models/current.rb": "class Current < ActiveSupport::CurrentAttributes\nend",
      "app/models/user.rb": "class User < ApplicationRecord\nend",
      "app/controllers/pages_controller.rb": `class PagesController < ActionController::Base
  before_action :members, only: :a
  def a; end
  def b
    head :unauthorized unless Current.user
  end
  def c
    head :forbidden unless User.current.admin?
  end
  def d
    authorize Post.find(params[:id])
  end
  private
  def members
    resume || redirect_to(new_session_path)
  end
  def resume
    Current.session ||= Session.find_by(id: cookies.signed[:session_id])
  end
end`,
    }));

  it("are read where Go returns errors as values", () =>
    checkAccess({
      "main.go": `package main
import ("github.com/labstack/echo/v4")
func who(c echo.Context) (*Person, error) {
  token := c.Request().Header.Get("Authorization")
  if token == "" { return nil, echo.NewHTTPError(401) }
  return store.Find(token)
}
func main() {
  e := echo.New()
  e.GET("/user", func(c echo.Context) error {
    person, err := who(c)
    if err != nil { return err }
    return c.JSON(200, person)
  })
  e.GET("/public", func(c echo.Context) error {
    person, _ := who(c)
    return c.JSON(200, person)
  })
}`,
    }));
});

describe("guards in Java and C#", () => {
  it("are read in Spring's handlers and their services", () =>
    checkAccess({
      "Pages.java": `import org.springframework.web.bind.annotation.*;
import org.springframework.http.*;
import jakarta.servlet.http.*;
@RestController class Pages {
  private final Notes notes = new Notes();
  @GetMapping("/user1") String a(HttpSession session) {
    if (session.getAttribute("user") == null) return "redirect:/login";
    return "page";
  }
  @GetMapping("/admin1") ResponseEntity<String> b(HttpServletRequest request) {
    if (!request.isUserInRole("ADMIN")) return ResponseEntity.status(HttpStatus.FORBIDDEN).build();
    return ResponseEntity.ok("");
  }
  @DeleteMapping("/user2/{id}") void c(@PathVariable long id, java.security.Principal principal) { notes.remove(id, principal.getName()); }
  @GetMapping("/public") String d(java.security.Principal principal) { return principal == null ? "guest" : "member"; }
}
class Notes {
  NoteRepository repository;
  void remove(long id, String name) {
    var note = repository.findById(id).orElseThrow(() -> new IllegalStateException());
    if (!note.getOwner().equals(name)) throw new AccessDeniedException("no");
    repository.delete(note);
  }
}`,
    }));

  it("are read in ASP.NET's actions", () =>
    checkAccess({
      "Pages.cs": `using Microsoft.AspNetCore.Mvc;
[ApiController] public class PagesController : ControllerBase {
  [HttpGet("/user1")] public IActionResult A() { if (!User.Identity.IsAuthenticated) return Challenge(); return Ok(); }
  [HttpGet("/admin1")] public IActionResult B() { if (!User.IsInRole("Admin")) return Forbid(); return Ok(); }
  [HttpGet("/user2")] public IActionResult C() {
    if (HttpContext.Session.GetInt32("UserId") is null) return RedirectToAction("Login");
    return Ok();
  }
  [HttpGet("/public")] public IActionResult D(int id) { if (id < 0) return BadRequest(); return Ok(); }
}`,
    }));
});
