/**
 * In each language, an application whose routes read input through one helper and run SQL through another.
 * `route(name)` has one line with the flaw, and it holds `FROM name`.
 */
const query = (name) => `SELECT * FROM ${name} WHERE a = '`;

export const SHARED_HELPERS = {
  "app.js": {
    route: (name) => `app.get("/${name}", (req, res) => {\n  raw("${query(name)}" + read(req).name + "'");\n});\n`,
    file: (routes) => `const app = require("express")();
const db = require("mysql2").createPool({});
const read = (req) => req.query;
function raw(sql) {
  return db.query(sql);
}
${routes}`,
  },
  "app.py": {
    route: (name) => `@app.route("/${name}")\ndef ${name}():\n    _raw(f"${query(name)}{_read()['name']}'")\n`,
    file: (routes) => `import sqlite3
from flask import Flask, request
app = Flask(__name__)
def _read():
    return request.args
def _raw(sql):
    sqlite3.connect("db").execute(sql)
${routes}`,
  },
  "App.java": {
    route: (name) =>
      `  @GetMapping("/${name}")\n  public void ${name}(HttpServletRequest request) {\n    raw(String.format("${query(name)}%s'", read(request)));\n  }\n`,
    file: (routes) => `import java.sql.*;
import javax.servlet.http.*;
import org.springframework.web.bind.annotation.*;
@RestController
public class App {
  Statement statement;
  private String read(HttpServletRequest request) { return request.getParameter("name"); }
  private void raw(String sql) {
    statement.executeQuery(sql);
  }
${routes}}\n`,
  },
  "main.go": {
    route: (name) =>
      `func ${name}(w http.ResponseWriter, r *http.Request) {\n\traw(fmt.Sprintf("${query(name)}%s'", read(r)))\n}\n`,
    file: (routes) => `package main
import ("database/sql"; "fmt"; "net/http")
var db *sql.DB
func read(r *http.Request) string { return r.FormValue("name") }
func raw(text string) {
\tdb.Query(text)
}
${routes}`,
  },
  "AppController.cs": {
    route: (name) =>
      `  [HttpGet("${name}")]\n  public void Get${name}()\n  {\n    Raw($"${query(name)}{Read()}'");\n  }\n`,
    file: (routes) => `using Microsoft.AspNetCore.Mvc;
using System.Data.SqlClient;
public class AppController : Controller
{
  private string Read() { return Request.Query["name"]; }
  private void Raw(string sql)
  {
    new SqlCommand(sql).ExecuteReader();
  }
${routes}}\n`,
  },
  "page.php": {
    route: (name) => `function ${name}() {\n  raw("${query(name)}" . read() . "'");\n}\n${name}();\n`,
    file: (routes) => `<?php
function read() { return $_GET["name"]; }
function raw($sql) {
  return mysqli_query(link(), $sql);
}
${routes}`,
  },
  "app_controller.rb": {
    route: (name) => `  def ${name}\n    run_sql("${query(name)}#{read}'")\n  end\n`,
    file: (routes) => `class AppController < ActionController::Base
${routes}  private
  def read
    params[:name]
  end
  def run_sql(sql)
    ActiveRecord::Base.connection.execute(sql)
  end
end\n`,
  },
};

export function lineOf(text, piece) {
  return text.slice(0, text.indexOf(piece)).split("\n").length;
}
