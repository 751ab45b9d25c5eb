import assert from "node:assert/strict";
import { mapFiles } from "./project";

const routesOf = async (files: Record<string, string>) =>
  (await mapFiles(files)).drafts.map(({ routes }) => routes?.map(({ method, path }) => `${method} ${path}`));

describe("the routes that reach a flow", () => {
  it("are all those that call a shared helper, the most open first", async () => {
    const app = `const app = require("express")();
      const { exec } = require("child_process");
      const signedIn = (req, res, next) => (req.session.user ? next() : res.sendStatus(401));
      const list = (req) => exec("ls " + req.query.folder);
      app.get("/closed", signedIn, (req, res) => { list(req); });
      app.get("/open", (req, res) => { list(req); });
      app.get("/other", (req, res) => res.end());`;
    assert.deepEqual(await routesOf({ "app.js": app }), [["GET /open", "GET /closed"]]);
  });

  it("are not the other routes of a wrapper", async () => {
    const main = `package main
      import ("net/http"; "os/exec")
      func logged(next http.HandlerFunc) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) { next(w, r) } }
      func run(w http.ResponseWriter, r *http.Request) { exec.Command("sh", "-c", r.FormValue("line")).Run() }
      func about(w http.ResponseWriter, r *http.Request) {}
      func main() { http.HandleFunc("POST /run", logged(run)); http.HandleFunc("/about", logged(about)) }`;
    assert.deepEqual(await routesOf({ "main.go": main }), [["POST /run"]]);
  });
});
