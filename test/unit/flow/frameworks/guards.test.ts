import { checkFiles } from "../project";

describe("checks that look stronger than they are", () => {
  it("does not take escaping for HTML, or a search for other text, for a check", () =>
    checkFiles({
      "a.py": `
import os, html
def a(request):
    os.system("echo " + html.escape(request.GET["a"])) # ! command-injection
def b(request):
    p = request.GET["a"]
    if p.find("x") != -1: return
    open(p) # ! path-traversal
    if p.find("..") != -1: return
    open(p)`,
    }));

  it("does not take a search that lets a match at the start through for a check", () =>
    checkFiles({
      "a.js": `
const fs = require("fs");
app.get("/", (req, res) => { const p = req.query.p;
  if (p.indexOf("..") > 0) return;
  fs.readFileSync(p); // ! path-traversal
  if (p.indexOf("..") >= 0) return;
  fs.readFileSync(p); });`,
    }));
});
