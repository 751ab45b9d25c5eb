import { check } from "./check";

describe("a pattern that the code does not spell out", () => {
  it("may be an operator's allowlist of addresses, if it is anchored", () =>
    check(
      "app.php",
      `<?php
      function allowed() { $url = $_GET['u']; if (preg_match('/^' . setting('hosts') . '$/', $url)) Http::post($url); }
      function found() { $url = $_GET['u']; if (preg_match('/' . setting('hosts') . '/', $url)) Http::post($url); } // ! ssrf`,
    ));

  it("is read from the attribute of a generated one", () =>
    check(
      "App.cs",
      `partial class App {
        [GeneratedRegex("^[0-9.]+$")] static partial Regex Level();
        [GeneratedRegex("^.+$")] static partial Regex Line();
        void Run() {
          var (level, line) = (source("a"), source("b"));
          if (Level().IsMatch(level)) sink(level);
          if (Line().IsMatch(line)) sink(line); // !
        }
      }`,
    ));
});
