import { checkEndpoints } from "./endpoints";

const EXPRESS = 'const express = require("express"); const app = express();\n';
const FLASK = "from flask import Flask, Blueprint\n";
const go = (library: string, code: string) => `package main\nimport ("net/http"; "${library}")\n${code}`;
const CHI = "github.com/go-chi/chi/v5";
const GIN = "github.com/gin-gonic/gin";

const CASES: Record<string, [Record<string, string>, string[]]> = {
  "middleware counts only for later routes under its path": [
    {
      "app.js": `${EXPRESS}
        app.get("/admin/early", function early() {});
        app.use("/admin", function admin(req, res, next) {});
        app.use(function failed(error, req, res, next) {});
        app.get("/admin/late", function late() {});
        app.get("/administration", function other() {});`,
    },
    ["GET /admin/early: > early", "GET /admin/late: admin > late", "GET /administration: > other"],
  ],
  "a router's middleware also runs for what is mounted after it on the same path": [
    {
      "app.js": `${EXPRESS}
        const [closed, next] = [express.Router().use(function signedIn(req, res, next) {}), express.Router()];
        next.get("/notes", function list() {});
        app.use("/api", closed, next);
        app.use("/open", next);`,
    },
    ["GET /api/notes: signedIn > list", "GET /open/notes: > list"],
  ],
  "a route that passes requests on is middleware": [
    {
      "app.js": `${EXPRESS}
        app.all("/api/*", function signedIn(req, res, next) { if (req.user) next(); });
        app.get("/api/notes", function list(req, res, next) { load().catch((error) => next(error)); });`,
    },
    ["GET /api/notes: signedIn > list"],
  ],
  "a route that may pass a request on stays one, and a handler that is lost is marked": [
    {
      "app.js": `${EXPRESS}
        app.get("/:page", function page(req, res, next) { if (!pages[req.params.page]) next(); });
        app.get("/about", function about() {});
        app.put("/notes", require("./missing").save());`,
      "missing.js": "exports.save = () => handlers[choose()];",
    },
    ["GET /{page}: > page", "GET /about: page > about", "PUT /notes: save >"],
  ],
  "middleware under a setting may not run, unless the route is under it too": [
    {
      "app.js": `${EXPRESS}
        if (process.env.LOGIN) {
          app.use(function signedIn(req, res, next) {});
          app.get("/me", function me() {});
        }
        app.get("/notes", function list() {});`,
    },
    ["GET /me: signedIn > me", "GET /notes: signedIn? > list"],
  ],
  "a prefix that is not known is marked": [
    {
      "app.js": `${EXPRESS}
        app.use("/admin", function admin(req, res, next) {});
        app.use(process.env.BASE_PATH, express.Router().get("/notes", function list() {}));
        express.Router().get("/tags", function tags() {});`,
    },
    ["GET /{?}/notes: admin? > list", "GET /{?}/tags: ? > tags"],
  ],
  "a client's request is no route": [
    {
      "app.js": `${EXPRESS}
        const server = require("axios").create();
        server.get("/notes", function done() {});
        new Map().get("/notes", () => {});
        app.get("env");`,
    },
    [],
  ],
  "a table of routers, and one of routes": [
    {
      "app.js": `${EXPRESS}
        const notes = express.Router();
        const mounts = [{ path: "/notes", router: notes }];
        mounts.forEach(({ path, router }) => app.use(path, router));
        const table = { "/a": function first() {}, "/b": function second() {} };
        for (const [path, handler] of Object.entries(table)) notes.get(path, handler);
        for (const method of ["put", "post"]) notes[method]("/", function save() {});`,
    },
    ["GET /notes/a: > first", "GET /notes/b: > second", "PUT /notes: > save", "POST /notes: > save"],
  ],
  "routers that classes hold": [
    {
      "notes.ts": `import { Router } from "express";
        export class Notes {
          path = "/notes";
          router = Router();
          constructor() { this.addRoutes(); }
          private addRoutes() { this.router.get(\`\${this.path}/:id\`, this.show.bind(this)).put(this.path, this.save); }
          show(req, res) {}
          save = (req, res) => {};
        }`,
      "site.ts": `import express from "express";
        export default class Site {
          app: express.Application;
          constructor(parts) { this.app = express(); parts.forEach((part) => this.app.use("/api", part.router)); }
        }`,
      "main.ts": `import Site from "./site"; import { Notes } from "./notes"; new Site([new Notes()]).app.listen(80);`,
    },
    ["GET /api/notes/{id}: > show", "PUT /api/notes: > save"],
  ],
  "routers that pass through an index, and handlers that were wrapped in another file": [
    {
      "app.mjs": `import express from "express"; import * as routers from "./routers/index.mjs";
        async function main() { await connect(); express().use("/v1", routers.notes); }
        main().catch(console.error);`,
      "routers/index.mjs": `export * from "./notes.mjs";`,
      "routers/notes.mjs": `import { Router } from "express"; import * as handlers from "../handlers.mjs";
        export const notes = Router();
        notes.get("/notes", handlers.list);`,
      "handlers.mjs": `const catching = (handler) => (req, res, next) => handler(req, res).catch(next);
        export const list = catching(async function listNotes(req, res) {});`,
    },
    ["GET /v1/notes: list > listNotes"],
  ],
  "routers that are loaded from a folder": [
    {
      "app.js": `${EXPRESS}
        app.use(function signedIn(req, res, next) {});
        for (const name of require("fs").readdirSync(__dirname + "/routes")) app.use("/api", require("./routes/" + name));`,
      "routes/notes.js": `module.exports = require("express").Router().get("/notes", function list() {});`,
    },
    ["GET /{?}/notes: ? > list"],
  ],
  "the project's own function for adding a route": [
    {
      "app.js": `${EXPRESS}
        function page(path, checks, handler) { app.get(path, ...checks, handler); app.get("/api" + path, checks, handler); }
        page("/notes", [function signedIn() {}], function list() {});`,
    },
    ["GET /notes: signedIn > list", "GET /api/notes: signedIn > list"],
  ],
  "the project's own decorator": [
    {
      "app.py": `${FLASK}from flask_login import login_required
app = Flask("site")
def api(path, **options):
    def add(view):
        app.add_url_rule("/api" + path, view_func=login_required(view), **options)
        return view
    return add
@api("/notes", methods=["PUT"])
def save(): pass`,
    },
    ["PUT /api/notes: login_required > save"],
  ],
  "a blueprint whose views are imported after it is made": [
    {
      "site/__init__.py": `${FLASK}def create_app(debug=False):
    app = Flask("site")
    from site.notes import blueprint
    app.register_blueprint(blueprint, url_prefix=f"{API}/notes")
    if debug:
        app.add_url_rule("/debug", "debug", lambda: 1)
API = "/api"`,
      "site/notes/__init__.py": `${FLASK}blueprint = Blueprint("notes", __name__)\nfrom site.notes import views`,
      "site/notes/views.py": `from site.notes import blueprint\n@blueprint.get("/")\ndef index(): pass`,
    },
    ["GET /api/notes: > index", "GET /debug: >"],
  ],
  "resources of Flask's REST extensions": [
    {
      "app.py": `${FLASK}from flask_restx import Api, Namespace, Resource
from flask_login import login_required
blueprint = Blueprint("api", __name__, url_prefix="/api")
api = Api(blueprint)
notes = Namespace("notes")
class Closed(Resource):
    method_decorators = [login_required]
@notes.route("/<id>")
class Note(Closed):
    def get(self, id): pass
class Tags(Resource):
    @login_required
    def post(self): pass
api.add_namespace(notes)
api.add_resource(Tags, "/tags", "/labels")
Flask("site").register_blueprint(blueprint)`,
    },
    [
      "GET /api/notes/{id}: login_required > get",
      "POST /api/tags: login_required > post",
      "POST /api/labels: login_required > post",
    ],
  ],
  "a prefix from a class of settings, and a mounted application that gets no dependency of the outer one": [
    {
      "app.py": `from fastapi import APIRouter, Depends, FastAPI
from pydantic_settings import BaseSettings
class Settings(BaseSettings):
    API: str = "/api/v1"
settings = Settings()
def user(): pass
notes, files = APIRouter(), FastAPI()
@notes.get("/notes")
def index(): pass
@files.get("/{name}")
def read(name): pass
app = FastAPI(dependencies=[Depends(user)])
app.include_router(notes, prefix=settings.API)
app.mount("/files", files)`,
    },
    ["GET /api/v1/notes: user > index", "GET /files/{name}: > read"],
  ],
  "a server that holds its router, and controllers behind an interface": [
    {
      "main.go": go(
        GIN,
        `type Controller interface{ Register(*gin.RouterGroup) }
        type Notes struct{}
        func (n *Notes) Register(g *gin.RouterGroup) { g.GET("notes", n.list) }
        func (n *Notes) list(c *gin.Context) {}
        type Server struct{ engine *gin.Engine }
        func signedIn(c *gin.Context) {}
        func NewServer() (*Server, error) { s := &Server{engine: gin.New()}; s.routes(); return s, nil }
        func (s *Server) routes() {
          api := s.engine.Group("/api", signedIn)
          for _, each := range []Controller{&Notes{}} { each.Register(api) }
        }`,
      ),
    },
    ["GET /api/notes: signedIn > list"],
  ],
  "a table of structs": [
    {
      "main.go": go(
        "github.com/gorilla/mux",
        `type Route struct { Method string; Pattern string; Handler http.HandlerFunc }
        type Routes []Route
        var routes = Routes{Route{"GET", "/notes", list}, {Method: http.MethodPut, Pattern: "/notes", Handler: save}}
        var others = []Route{{"DELETE", "/notes", save}}
        func list(w http.ResponseWriter, r *http.Request) {}
        func save(w http.ResponseWriter, r *http.Request) {}
        func main() {
          router := mux.NewRouter()
          for _, route := range routes { router.Methods(route.Method).Path(route.Pattern).Handler(route.Handler) }
          for i := range others { router.Handle(others[i].Pattern, others[i].Handler).Methods(others[i].Method) }
        }`,
      ),
    },
    ["GET /notes: > list", "PUT /notes: > save", "DELETE /notes: > save"],
  ],
  "a thin wrapper around a library's router is followed": [
    {
      "main.go": go(
        CHI,
        `type Closed struct { inner chi.Router; prefix string }
        func (r *Closed) add(method, path string, handler http.HandlerFunc) { r.inner.With(signedIn).Method(method, r.prefix+path, handler) }
        func (r *Closed) Get(path string, handler http.HandlerFunc) { r.add("GET", path, handler) }
        func (r *Closed) Put(path string, handler http.HandlerFunc) { r.add("PUT", path, handler) }
        func (r *Closed) Post(path string, handler http.HandlerFunc) { r.add("POST", path, handler) }
        func signedIn(next http.Handler) http.Handler { return next }
        func list(w http.ResponseWriter, r *http.Request) {}
        func main() { (&Closed{inner: chi.NewRouter(), prefix: "/api"}).Get("/notes", list) }`,
      ),
    },
    ["GET /api/notes: signedIn > list"],
  ],
  "a helper that is given the router and the method, and a function that answers under a prefix": [
    {
      "helpers.js": `exports.add = (router, method, path, handler) => router[method](path, handler);`,
      "notes.js": `const { add } = require("./helpers");
        module.exports = () => { const router = require("express").Router(); add(router, "put", "/:id", function save() {}); return router; };`,
      "app.js": `${EXPRESS}app.use("/notes", require("./notes")()); app.use("/ping", function ping(req, res) {});`,
    },
    ["PUT /notes/{id}: > save", "ANY /ping: > ping"],
  ],
  "Fastify's plugins from a folder": [
    {
      "app.js": `const { join } = require("path"); const load = require("@fastify/autoload");
        const app = require("fastify")();
        app.register(load, { dir: join(__dirname, "plugins") });
        app.register(load, { dir: join(__dirname, "routes"), options: { prefix: "/api" } });`,
      "plugins/login.js": `module.exports = require("fastify-plugin")(async (app) => app.addHook("onRequest", function signedIn() {}));`,
      "routes/notes/_id/index.js": `module.exports = async (app) => app.get("/", function show() {});`,
    },
    ["GET /api/notes/{id}: signedIn > show"],
  ],
  "a router that a function makes for another to mount": [
    {
      "main.go": go(
        CHI,
        `func notes() http.Handler { r := chi.NewRouter(); r.Get("/", list); return r }
        func list(w http.ResponseWriter, r *http.Request) {}
        func signedIn(next http.Handler) http.Handler {
          return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
        }
        type Site struct{ *chi.Mux }
        func main() {
          site := Site{Mux: chi.NewRouter()}
          site.Mount(fmt.Sprintf("/%s/notes", "v1"), notes())
          server := &http.Server{Handler: signedIn(site)}
        }`,
      ).replace('"net/http"', '"fmt"; "net/http"'),
    },
    ["GET /v1/notes: signedIn > list"],
  ],
  "a router that is wrapped under a setting": [
    {
      "main.go": go(
        CHI,
        `func list(w http.ResponseWriter, r *http.Request) {}
        func signedIn(next http.Handler) http.Handler {
          return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
        }
        func Serve(isClosed bool) {
          router := chi.NewRouter()
          router.Get("/notes", list)
          var handler http.Handler = router
          if isClosed { handler = signedIn(handler) }
          text := describe(router)
          http.ListenAndServe(":80", handler)
        }`,
      ),
    },
    ["GET /notes: signedIn? > list"],
  ],
  "a function whose router's making is not seen": [
    {
      "main.go": go(
        GIN,
        `func Add(g *gin.RouterGroup) { g.Group("notes").GET("", list) }\nfunc list(c *gin.Context) {}`,
      ),
    },
    ["GET /{?}/notes: ? > list"],
  ],
  "Laravel's kernel, provider, controller groups and form requests": [
    {
      "app/Kernel.php": `<?php namespace App;
        class Staff { function handle($request, $next) {} }
        class Kernel extends \\Illuminate\\Foundation\\Http\\Kernel {
          protected $middlewareGroups = ['web' => [], 'admin' => ['auth', Staff::class]];
        }`,
      "app/Provider.php": `<?php namespace App; use Illuminate\\Support\\Facades\\Route;
        class Provider { function boot() { Route::prefix('admin')->middleware('admin')->group(base_path('routes/admin.php')); } }`,
      "routes/admin.php": `<?php
        Route::name('notes.')->controller(App\\Notes::class)->group(function () { Route::put('notes', 'save'); });
        Route::resource('notes.tags', App\\Notes::class, ['only' => ['show']]);
        require __DIR__ . '/more.php';`,
      "routes/more.php": `<?php Route::post('ping', App\\Notes::class)->can('ping');`,
      "routes/unused.php": `<?php Route::get('lost', function () {});`,
      "app/Notes.php": `<?php namespace App; use Illuminate\\Routing\\Controllers\\Middleware;
        class SaveNote extends \\Illuminate\\Foundation\\Http\\FormRequest { function authorize() {} }
        class Notes {
          static function middleware() { return [new Middleware('verified', only: ['show'])]; }
          function save(SaveNote $request) {}
          function show() {}
          function __invoke() {}
        }`,
    },
    [
      "PUT /admin/notes: auth, Staff, authorize > save",
      "GET /admin/notes/{note}/tags/{tag}: auth, Staff, verified > show",
      "POST /admin/ping: auth, Staff, can(ping) > __invoke",
      "GET /{?}/lost: ? >",
    ],
  ],
  "Sinatra's filters, and no route for a client's request": [
    {
      "app.rb": `require "sinatra"
        before("/admin/*") { halt 401 }
        get("/admin/notes") { "notes" }
        get("/about") { "about" }
        class Client
          def load = get("/notes") { |request| request }
        end`,
    },
    ["GET /admin/notes: (unnamed) >", "GET /about: >"],
  ],
};

describe("the code that sets routes up", () => {
  for (const [name, [files, routes]] of Object.entries(CASES)) it(name, () => checkEndpoints(files, routes));
});
