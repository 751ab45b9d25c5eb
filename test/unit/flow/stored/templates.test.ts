import assert from "node:assert/strict";
import { scanFiles } from "../project";

const FLASK = `
import bleach
from flask import Flask, request, render_template
app = Flask(__name__)

class Post(Base):
    __tablename__ = "posts"

@app.post("/")
def add():
    session.add(Post(body_html=request.form["body"], comment=bleach.clean(request.form["comment"])))

@app.get("/")
def index():
    return render_template("index.html", entries=Post.query.all(), q=request.args["q"], text=bleach.clean(request.args["t"]))
`;
const EXPRESS = `const app = require("express")();
app.post("/", (req) => prisma.review.create({ data: { text: req.body.text } }));
app.get("/", (req, res) => res.render("page", { search: { term: req.query.q } }));`;

async function flowsIn(files: Record<string, string>) {
  const { found } = await scanFiles(files);
  return found.filter((finding) => / (xss|template-escaping-off)$/.test(finding)).sort();
}

describe("a template's raw output", () => {
  it("counts for input and for stored text, and is cleared by a sanitiser before either", async () => {
    const page = [
      "{{ q|safe }}",
      "{{ text|safe }}",
      "{% for entry in entries %}{{ entry.body_html|truncate(80)|safe }}",
      "{{ entry.comment|safe }}{% endfor %}",
      "{# {{ q|safe }} #}",
    ].join("\n");
    assert.deepEqual(await flowsIn({ "app.py": FLASK, "templates/index.html": page }), [
      "templates/index.html:1 xss",
      "templates/index.html:3 xss",
    ]);
  });

  it("has a trace from the request, through the write, to the template", async () => {
    const { drafts } = await scanFiles({ "app.js": EXPRESS, "views/list.ejs": "<%- review.text %>" });
    const steps = drafts.find(({ rule }) => rule === "xss").trace.map(({ path, line }) => `${path}:${line}`);
    assert.deepEqual([...new Set(steps)], ["app.js:2", "views/list.ejs:1"]);
  });

  it("is followed in each kind of template, whatever language stores the text", async () => {
    const templates = {
      "page.ejs": "<%- search.term %>",
      "a.hbs": "{{#each reviews}}{{{text}}}{{/each}}",
      "b.pug": "p!= review.text",
      "c.twig": "{% for r in reviews %}{{ r.text|raw }}{% endfor %}",
      "d.html": '<p th:each="r : ${reviews}" th:utext="${r.getText()}"></p>',
      "e.cshtml": "@model Shop.Review\n@Html.Raw(Model.Text)",
      "f.vue": '<template><p v-for="r in reviews" v-html="r.text"></p></template>',
      "g.jsx": "export const A = ({ review }) => <p dangerouslySetInnerHTML={{ __html: review.text }} />;",
      "h.tmpl": "{{range .Reviews}}{{.Text | Safe}}{{end}}",
      "i.blade.php": "@foreach ($reviews as $r) {!! $r->text !!} @endforeach",
      "j.html.erb": "<% @reviews.each do |r| %><%= raw r.text %><% end %>",
    };
    const { drafts } = await scanFiles({ "app.js": EXPRESS, ...templates });
    const flows = drafts.filter(({ rule, trace }) => rule === "xss" && trace[0].path === "app.js");
    assert.deepEqual(flows.map(({ location }) => location.path).sort(), Object.keys(templates).sort());
  });
});
