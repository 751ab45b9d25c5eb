import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { analyze } from "../../../src/host/analyze";
import type { Snapshot } from "../../../src/workspace/git/snapshot";

/** Reports on one file, with the others around it. As on a disk, go.mod can be read but is not listed. */
async function scan(files: Record<string, string>, target: string) {
  const surroundings: Snapshot = {
    list: async () => Object.keys(files).filter((path) => !path.endsWith("go.mod")),
    readAll: async (paths) =>
      paths.map((path) => (path in files ? new Document(path, files[path]) : { path, reason: "unreadable" })),
  };
  const request = { documents: [new Document(target, files[target])], surroundings };
  const { drafts, entryPoints } = await analyze(request, { signal: new AbortController().signal, onProgress() {} });
  return {
    found: drafts.map(({ rule, confidence, location }) => `${rule} ${confidence} ${location.path}`),
    routes: entryPoints.map(({ label }) => label),
  };
}

describe("flows between files", () => {
  it("cross a Go package's files, and reach the package that go.mod leads to", async () => {
    const files = {
      "shop/go.mod": "module example.com/shop/v2\r\n\r\ngo 1.22\r\n",
      "shop/web/routes.go": `package web
        import "github.com/gin-gonic/gin"
        func (s *Server) Routes(r *gin.Engine) { r.GET("/items/:name", AuthRequired(), s.show) }
        func (s *Server) show(c *gin.Context) { s.items.Find(nameIn(c)) }
      `,
      "shop/web/server.go": `package web
        import ("example.com/shop/v2/store"; "github.com/gin-gonic/gin")
        type Server struct { items *store.Items }
        func nameIn(c *gin.Context) string { return c.Param("name") }
      `,
      "shop/store/a.go": `package store
        import "database/sql"
        type Items struct { db *sql.DB }
      `,
      "shop/store/b.go": `package store
        func (i *Items) Find(name string) { i.db.Query(name) }
      `,
      "shop/sql/sql.go": "package sql\ntype DB struct{}\n",
    };
    assert.deepEqual(await scan(files, "shop/web/routes.go"), {
      found: ["sql-injection high shop/store/b.go"],
      routes: ["GET /items/:name"],
    });
  });

  it("reach the C# class behind an injected interface", async () => {
    const files = {
      "Web/ItemsController.cs": `namespace Shop.Web;
        [Authorize, Route("items")] public class ItemsController(IItems items) : ControllerBase {
          [HttpGet("{name}")] public Task Show(string name) => items.Find(name);
        }`,
      "Core/IItems.cs": "namespace Shop.Core; public interface IItems { Task Find(string name); }",
      "Data/Items.cs": `namespace Shop.Data;
        public class Items(SqlConnection db) : IItems { public Task Find(string name) => db.QueryAsync(name); }`,
    };
    assert.deepEqual(await scan(files, "Web/ItemsController.cs"), {
      found: ["sql-injection high Data/Items.cs"],
      routes: ["GET /items/{name}"],
    });
  });
});
