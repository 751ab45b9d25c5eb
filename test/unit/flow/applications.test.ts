import { checkEach } from "./check";

describe("JavaScript applications", () => {
  checkEach("app.js", {
    "a data object made by a constructor that checks its `this`": `
      function Users(db) {
        if (false === this instanceof Users) return new Users(db);
        const users = db.collection("users");
        this.login = (name, done) => users.findOne({ name }, done); // ! nosql-injection
      }
      module.exports = function (app, db) {
        const users = new Users(db);
        app.post("/login", (req, res) => users.login(req.body.name, (error, user) => res.end()));
      };`,
    "a service that is passed in, known by its method's name": `
      class Reports { exportAs(format) { require("child_process").exec("report --as " + format); } } // !
      class Routes {
        constructor(reports) { this.reports = reports; }
        download(req, res) { this.reports.exportAs(req.query.format); }
      }`,
    "a request that is taken apart in the parameters": `
      exports.run = () => ({ body }, res) => eval(body.code); // ! code-injection`,
    "what middleware copies onto the request": `
      app.get("/a", (req, res) => { req.file_name = req.query.name; res.sendFile("/srv/" + req.file_name); }); // ! path-traversal`,
    "an error sent by a promise's handler": `
      app.get("/a", (req, res) => load().catch((problem) => res.send(problem.stack))); // ! error-exposure`,
    "stored text in a page": `
      app.get("/", (req, res) => db.all("SELECT text FROM comments", (error, rows) => {
        res.send("<ul>" + rows.map((row) => "<li>" + row.text + "</li>").join("") + "</ul>"); // ! xss
      }));
      app.get("/json", async (req, res) => res.send(await Comment.findOne({ id: 1 })));`,
    "a query of Sequelize, which is no MongoDB": `
      app.post("/", (req, res) => Answer.findOne({ include: [{ model: User, where: { email: req.body.email } }] }));`,
    "a whole body as a template's options": `
      app.post("/", (req, res) => res.render("page", { ...req.body })); // ! template-injection`,
    "a list of what is allowed, and a table": `
      const SORTS = ["name", "age"], PAGES = { home: "home.html" };
      app.get("/", (req, res) => {
        const sort = SORTS.includes(req.query.sort) ? req.query.sort : "name";
        db.query("SELECT * FROM users ORDER BY " + sort);
        res.sendFile(PAGES[req.query.page]);
      });`,
  });
  checkEach("search.component.ts", {
    "a route's parameter in Angular": `
      import { ActivatedRoute } from "@angular/router";
      import { inject } from "@angular/core";
      export class Search {
        private readonly route = inject(ActivatedRoute);
        show() { this.html = this.sanitizer.bypassSecurityTrustHtml(this.route.snapshot.queryParams.q); } // ! xss
      }`,
  });
});

describe("Python applications", () => {
  const flask = "from flask import *\nimport os, re, subprocess, sqlite3\napp = Flask(__name__)";
  checkEach("app.py", {
    "text that a pattern changed or found": `${flask}
@app.route("/")
def dig():
    name = re.sub(r"^www\\.", "", request.args["name"])
    subprocess.Popen("dig {}".format(name), shell=True) # !
    os.system(re.search("to=(.*)", request.url).group(1)) # !
    return ""`,
    "a decorator that passes the user first": `${flask}
def token_required(view):
    def inner(*args, **kwargs):
        return view(load_user(), *args, **kwargs)
    return inner
@app.route("/files/<path:name>")
@token_required
def show(current_user, name):
    open("home/" + current_user["folder"])
    return open("files/" + name).read() # ! path-traversal`,
    "a route's converters": `${flask}
@app.route("/users/<int:number>/<name>")
def show(number, name):
    db.execute(f"SELECT * FROM users WHERE id = {number}")
    db.execute(f"SELECT * FROM users WHERE name = '{name}'") # ! sql-injection`,
    "stored text in a page": `${flask}
@app.route("/")
def comments():
    page = "<ul>"
    for row in sqlite3.connect("db").execute("SELECT text FROM comments").fetchall():
        page += f"<li>{row[0]}</li>"
    return page # ! xss`,
    "a password that is stored or logged as it came": `${flask}
@app.post("/register")
def register():
    name, password = request.form["name"], request.form.get("password")
    app.logger.info("New user %s: %s", name, password) # ! password-logged
    db.execute("INSERT INTO users (name, password) VALUES (?, ?)", (name, password)) # ! plaintext-password
    db.execute("INSERT INTO users (name, password) VALUES (?, ?)", (name, generate_password_hash(password)))`,
    "a template that is read and then filled by hand": `${flask}
@app.errorhandler(404)
def missing(error):
    return render_template_string(open("404.html").read().replace("URL", request.url)), 404 # ! template-injection`,
    "a view that a factory registers": `${flask}
def add(name):
    def _view():
        page = load(name)
        if name == "echo":
            page += "<p>" + request.args.get("text", "") + "</p>"
        return page # ! xss
    app.add_url_rule("/" + name, name, _view)
for name in PAGES:
    add(name)`,
    "a status after the page": `${flask}
@app.route("/")
def hello():
    return "<p>No %s</p>" % request.args.get("name"), 404 # ! xss`,
    "a server of the standard library": `
import http.server, re, urllib.parse, subprocess
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        path, query = self.path.split("?", 1) if "?" in self.path else (self.path, "")
        params = dict((m.group(1), urllib.parse.unquote(m.group(2))) for m in re.finditer(r"&(\\w)=([^&]*)", query))
        subprocess.check_output("nslookup " + params["d"], shell=True) # !`,
    "a form of Django": `
from django import forms
import os
class Ping(forms.Form):
    host = forms.CharField()
def ping(request):
    form = Ping(request.POST)
    if form.is_valid():
        os.system("ping " + form.cleaned_data["host"]) # !`,
    "a model of FastAPI, and a static method": `
from fastapi import FastAPI
from pydantic import BaseModel
app = FastAPI()
class Search(BaseModel):
    text: str
    page: int
class _Books:
    @staticmethod
    async def find(connection, search):
        await connection.execute("SELECT * FROM books OFFSET %s" % search.page)
        await connection.execute("SELECT * FROM books WHERE title = '%(t)s'" % {"t": search.text}) # ! sql-injection
@app.post("/")
async def find(search: Search):
    return await _Books.find(pool, search)`,
    "a resolver of Graphene with keyword arguments": `
import graphene, os
class Run(graphene.Mutation):
    def mutate(root, info, **given):
        os.popen(given.get("command")) # !`,
    "a weak hash that guards nothing": `
import hashlib
def fingerprint(path):
    return hashlib.md5(open(path, "rb").read()).hexdigest()`,
  });
});

describe("Java applications", () => {
  const spring = "import org.springframework.web.bind.annotation.*;\nimport java.util.*;";
  checkEach("App.java", {
    "a service behind an interface, with a request's body": `${spring}
      interface Reports { void run(String name) throws Exception; }
      class ShellReports implements Reports {
        public void run(String name) throws Exception { new ProcessBuilder("sh", "-c", "report " + name).start(); } // !
      }
      record Order(String name, int copies) {}
      class Routes {
        private Reports reports;
        @PostMapping("/") void order(@RequestBody Order order) throws Exception { reports.run(order.name()); }
      }`,
    "a field of a base class": `${spring}
      class Base { protected String command; Base(String command) { this.command = command; } public String get() { return command; } }
      class Child extends Base { private String other; Child(String a, String b) { super(a); other = b; } }
      class Routes {
        @GetMapping("/") void run(@RequestParam String text) throws Exception {
          Runtime.getRuntime().exec(new Child("ls", text).get());
          Runtime.getRuntime().exec(new Child(text, "ls").get()); // !
        }
      }`,
    "work given to a thread": `${spring}
      class Job extends Thread {
        private final String command;
        Job(String command) { this.command = command; }
        public void run() { try { Runtime.getRuntime().exec(command); } catch (Exception e) {} } // !
      }
      class Routes { @GetMapping("/") void run(@RequestParam String text) { new Job(text).start(); } }`,
  });
});
