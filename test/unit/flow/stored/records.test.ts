import { check } from "../check";

const EXPRESS = 'const app = require("express")();\nconst { exec } = require("child_process");';
const GO = `package main
import ("net/http"; "os"; "path/filepath"; "database/sql"; "gorm.io/gorm"; "xorm.io/xorm")`;

const CASES: Record<string, [path: string, code: string]> = {
  "Prisma, field by field, with the checks before the write": [
    "app.js",
    `${EXPRESS}
    app.post("/hosts", (req) => {
      if (!/^[a-z.]+$/.test(req.body.name)) return;
      prisma.host.create({ data: { name: req.body.name, note: req.body.note, kind: "web" } });
    });
    app.get("/ping", async () => {
      for (const host of await prisma.host.findMany()) {
        exec("ping " + host.name + host.kind);
        exec("echo " + host.note); // !
      }
      exec("echo " + (await prisma.user.findFirst()).note);
    });`,
  ],
  "a project's own layer, which is handed the fields": [
    "app.js",
    `${EXPRESS}
    function addHost(fields) {
      if (!fields.name || !/^[a-z]+$/.test(fields.name)) throw new Error("name");
      console.log("adding");
      return prisma.host.create({ data: fields });
    }
    function importHost(fields) { if (fields) { console.log("importing"); addHost(fields); } }
    function ping(host) {
      exec("ping " + host.name);
      exec("echo " + host.kind);
      exec("echo " + host.note); // !
    }
    app.post("/hosts", (req) => importHost({ name: req.body.name, note: req.body.note, kind: "web" }));
    app.get("/ping", async () => ping(await prisma.host.findFirst()));`,
  ],
  "a whole body, a closed schema, and a relation": [
    "app.js",
    `${EXPRESS}
    const { z } = require("zod");
    const Team = z.object({ motto: z.string(), size: z.number() });
    app.post("/authors", (req) => Author.create(req.body)); // ! mass-assignment
    app.post("/teams", (req) => Teams.create(Team.parse(req.body)));
    app.get("/", async () => {
      const team = await Teams.findOne();
      exec("echo " + team.motto); // !
      exec("echo " + team.size + team.folder);
      exec("echo " + team.author.name); // !
    });`,
  ],
  "a guard at the read": [
    "app.js",
    `${EXPRESS}
    app.post("/hosts", (req) => Host.create({ name: req.body.name }));
    app.get("/ping", async () => {
      const { name } = await Host.findOne();
      if (/^[a-z]+$/.test(name)) exec("ping " + name);
    });`,
  ],
  "Knex and Drizzle": [
    "app.js",
    `${EXPRESS}
    app.post("/a", (req) => knex("jobs").insert({ script_name: req.body.name }));
    app.post("/b", (req) => db.update(tasks).set({ title: req.body.title }));
    app.get("/", async () => {
      exec("run " + (await knex("jobs").where({ id: 1 }).first()).script_name); // !
      const [task] = await db.select().from(tasks).where(eq(tasks.id, 1));
      exec("run " + task.title); // !
      exec("run " + task.script_name);
    });`,
  ],
  "calls that only share a name with a query's": [
    "app.js",
    `${EXPRESS}
    app.get("/a", (req) => exec(Buffer.from(req.query.job, "base64").toString())); // !
    app.get("/b", (req) => exec(Array.from(req.query.jobs).join(" "))); // !`,
  ],
  "SQL with a callback, into a second query": [
    "app.js",
    `${EXPRESS}
    app.post("/", (req) => db.query("INSERT INTO users (city, made, nick) VALUES ($1, now(), $2)", ["Oslo", req.body.nick]));
    app.get("/", () => db.query("SELECT * FROM users", (err, rows) => {
      db.query("SELECT * FROM posts WHERE city = '" + rows[0].city + "'");
      db.query("SELECT * FROM posts WHERE nick = '" + rows[0].nick + "'"); // ! sql-injection
    }));`,
  ],
  "text that is escaped before it is stored, and decoded after": [
    "app.js",
    `${EXPRESS}
    app.post("/", (req) => Note.create({ text: escapeHtml(req.body.text) }));
    app.get("/", async (req, res) => {
      const note = await Note.findOne();
      res.send("<p>" + note.text + "</p>");
      res.send("<p>" + decodeURIComponent(note.text) + "</p>"); // ! xss
    });`,
  ],
  "Django, with a form and a model's own method": [
    "views.py",
    `
import os, requests
from django import forms
from django.db import models

class Feed(models.Model):
    def refresh(self):
        requests.get(self.address) # ! ssrf
        requests.get(self.icon)

class Site(models.Model):
    pass

class SiteForm(forms.ModelForm):
    class Meta:
        model = Site
        fields = ["folder"]

def edit(request):
    feed = Feed.objects.get(pk=1)
    feed.address = request.POST["address"]
    feed.save()

def add(request):
    form = SiteForm(request.POST)
    if form.is_valid():
        form.save()

def clean_up():
    for site in Site.objects.filter(old=True):
        os.system("rm -r " + site.folder) # !
        os.system("rm -r " + site.cache)
`,
  ],
  "views that save a form with no code of their own": [
    "views.py",
    `
import os
from django.db import models
from django.views.generic import CreateView
from rest_framework import serializers, viewsets

class Site(models.Model):
    slug = models.SlugField()
    def clean_up(self):
        os.system("rm -r " + self.folder) # !
        os.system("rm -r " + self.logs) # !
        os.system("rm -r " + self.slug + self.cache)

class SiteSerializer(serializers.ModelSerializer):
    class Meta:
        model = Site
        fields = ["folder", "slug", "cache"]
        read_only_fields = ["cache"]

class Sites(viewsets.ModelViewSet):
    serializer_class = SiteSerializer

class NewSite(CreateView):
    model = Site
    fields = ["logs"]
`,
  ],
  "a signed token, which a dependency reads": [
    "app.py",
    `
import jwt
from fastapi import Depends, FastAPI
from fastapi.responses import FileResponse
app = FastAPI()

def file_in(token: str):
    return jwt.decode(token, KEY, algorithms=["HS256"])["file"]

def theme_in(token: str):
    return jwt.decode(token, KEY, algorithms=["HS256"])["theme"]

@app.get("/sign")
def sign(path: str):
    return jwt.encode({"file": path, "theme": "dark"}, KEY)

@app.get("/download")
def download(file: str = Depends(file_in), theme: str = Depends(theme_in)):
    open(theme)
    return FileResponse(file) # ! path-traversal
`,
  ],
  "SQLAlchemy and a cursor": [
    "app.py",
    `
import os
from flask import Flask, request
from sqlalchemy import select
app = Flask(__name__)

class Job(Base):
    __tablename__ = "jobs"

@app.post("/")
def add():
    session.add(Job(script=request.form["script"], owner="me"))
    cursor.execute("UPDATE hosts SET seen = %s, name = %s WHERE id = 1", (1, request.form["name"]))

def work():
    job = session.execute(select(Job)).scalars().first()
    os.system("run " + job.script) # !
    os.system("run " + job.owner)
    cursor.execute("SELECT seen, name FROM hosts")
    for seen, name in cursor.fetchall():
        os.system("ping " + seen)
        os.system("ping " + name) # !
`,
  ],
  "Active Record, with a model's validations": [
    "app.rb",
    `
class Site < ActiveRecord::Base
  validates :slug, format: { with: /\\A[a-z]+\\z/ }
  validates :kind, inclusion: { in: KINDS }
  validates :alias, hostname: true
  validates :host, presence: true
  def check
    system("ping #{host}") # !
    system("ping #{slug} #{kind} #{folder} #{self.alias}")
  end
end
class SitesController < ApplicationController
  def create
    Site.new(params.require(:site).permit(:host, :slug, :kind, :alias)).save
  end
  def update
    site = Site.find(params[:id])
    site.note = params[:note]
    site.save
  end
  def index
    Site.where(old: true).each { |site| system("echo #{site.note}") } # !
  end
end`,
  ],
  "Eloquent, with the fields that may be filled": [
    "app.php",
    `<?php
    use Illuminate\\Database\\Eloquent\\Model;
    use Illuminate\\Http\\Request;
    class Hook extends Model { protected $fillable = ['endpoint']; }
    class HookController {
      public function store(Request $request) { (new Hook($request->all()))->save(); }
    }
    function call(Hook $hook) {
      Http::post($hook->endpoint); // ! ssrf
      Http::post($hook->fallback);
    }`,
  ],
  "Doctrine, PDO and escaped text in a query": [
    "app.php",
    `<?php
    #[ORM\\Entity]
    class Page {
      private $file;
      function setFile($file) { $this->file = $file; }
      function show() { readfile("pages/" . $this->file); } // ! path-traversal
    }
    function add($em, $pdo, $link) {
      $page = new Page();
      $page->setFile($_POST['file']);
      $em->persist($page);
      $statement = $pdo->prepare('INSERT INTO guests (name, city) VALUES (:name, :city)');
      $statement->execute([':name' => $_POST['name'], ':city' => 'Oslo']);
      $nick = mysqli_real_escape_string($link, $_POST['nick']);
      mysqli_query($link, "UPDATE guests SET nick = '$nick'");
    }
    function show($link) {
      $row = mysqli_fetch_assoc(mysqli_query($link, 'SELECT * FROM guests'));
      echo $row['name']; // ! xss
      echo $row['city'];
      mysqli_query($link, "SELECT 1 FROM posts WHERE nick = '{$row['nick']}'"); // ! sql-injection
    }`,
  ],
  "xorm, where a record that is only searched for is not written": [
    "main.go",
    `${GO}
    type Team struct { Name string \`xorm:"UNIQUE"\`; Logo string; Slug string }
    var x *xorm.Engine
    func insert(team *Team) error {
      team.Slug = filepath.Base(team.Slug)
      _, err := x.Insert(team)
      return err
    }
    func add(r *http.Request) {
      x.Get(&Team{Logo: r.FormValue("logo")})
      insert(&Team{Name: r.FormValue("name")})
    }
    func remove(team *Team) {
      os.Remove("teams/" + team.Name) // ! path-traversal
      os.Remove("teams/" + team.Logo)
    }`,
  ],
  "GORM with a plain struct, and database/sql": [
    "main.go",
    `${GO}
    type Note struct { File string }
    func add(db *gorm.DB, raw *sql.DB, r *http.Request) {
      db.Model(&Note{}).Where("id = 1").Update("file", r.FormValue("file"))
      raw.Exec("INSERT INTO logs (kind, file) VALUES (?, ?)", "web", r.FormValue("file"))
    }
    func remove(db *gorm.DB, raw *sql.DB) {
      var note Note
      db.First(&note)
      os.Remove(note.File) // ! path-traversal
      var kind, file string
      raw.QueryRow("SELECT kind, file FROM logs").Scan(&kind, &file)
      os.Remove(kind)
      os.Remove(file) // ! path-traversal
    }`,
  ],
  "JPA with a bound entity, and JDBC": [
    "App.java",
    `import jakarta.persistence.Entity;
    import java.sql.*;
    import org.springframework.web.bind.annotation.*;
    @Entity class Job { String script; int size; String getScript() { return script; } }
    class Jobs {
      @PostMapping("/") void add(@RequestBody Job job) { jobRepository.save(job); }
      @PostMapping("/hosts") void host(@RequestParam String name, Connection connection) throws Exception {
        PreparedStatement insert = connection.prepareStatement("INSERT INTO hosts (kind, name) VALUES (?, ?)");
        insert.setString(2, name);
      }
      private void work(Connection connection) throws Exception {
        Job job = jobRepository.findById(1).orElseThrow();
        Runtime.getRuntime().exec("run " + job.getScript()); // !
        Runtime.getRuntime().exec("" + job.size);
        ResultSet rows = connection.prepareStatement("SELECT kind, name FROM hosts").executeQuery();
        Runtime.getRuntime().exec("ping " + rows.getString(1));
        Runtime.getRuntime().exec("ping " + rows.getString("name")); // !
      }
    }`,
  ],
  "Entity Framework, which tracks changes, and ADO.NET": [
    "App.cs",
    `public class Shop : DbContext { public DbSet<Item> Items { get; set; } }
    public class Item { public string Picture { get; set; } public string Manual { get; set; } }
    public class ItemsController(Shop shop) : Controller {
      [HttpPost] public void Edit(string picture) {
        var item = shop.Items.First(each => each.Id == 1);
        item.Picture = picture;
        var insert = new SqlCommand("INSERT INTO Logs (Name) VALUES (@name)");
        insert.Parameters.AddWithValue("@name", picture);
      }
      [HttpPost] public void Delete() {
        foreach (var item in shop.Items.ToList()) {
          System.IO.File.Delete(item.Picture); // ! path-traversal
          System.IO.File.Delete(item.Manual);
        }
        var reader = new SqlCommand("SELECT Name FROM Logs").ExecuteReader();
        System.IO.File.Delete(reader.GetString(0)); // ! path-traversal
      }
    }`,
  ],
  "the names in an archive": [
    "app.py",
    `
import os, zipfile
def unpack(file):
    for name in zipfile.ZipFile(file).namelist():
        os.system("touch " + name) # !
        Entry.objects.create(name=name)
def tidy():
    os.remove("out/" + Entry.objects.first().name) # ! path-traversal
`,
  ],
  "a session and a response's locals, but no link that a record is there to hold": [
    "app.js",
    `${EXPRESS}
    app.use((req, res, next) => { res.locals.theme = req.query.theme; next(); });
    app.get("/login", (req) => { req.session.back = req.query.next; req.session.home = "/"; });
    app.post("/links", (req) => Link.create({ target: req.body.target }));
    app.get("/done", (req, res) => res.redirect(req.session.back)); // ! open-redirect
    app.get("/home", (req, res) => res.redirect(req.session.home));
    app.get("/build", (req, res) => exec("sass " + res.locals.theme)); // !
    app.get("/go", async (req, res) => res.redirect((await Link.findOne()).target));`,
  ],
  "what only an administrator writes": [
    "app.js",
    `${EXPRESS}
    app.post("/hooks", requireAdmin, (req) => Hook.create({ target: req.body.target }));
    app.get("/", async () => fetch((await Hook.findOne()).target));`,
  ],
};

describe("data that one request stores and another reads", () => {
  for (const [title, [path, code]] of Object.entries(CASES)) it(title, () => check(path, code));
});
