import { check } from "./check";

const MARK = "! script-readable-cookie";
/** `§` is the cookie's name. */
const SETTERS = {
  "a.js": 'require("express")().get("/", (req, res) => {\n  res.cookie("§", id); // ¶\n});',
  "a.py": 'def login(response, id):\n    response.set_cookie("§", id) # ¶',
  "a.php": '<?php\nsetcookie("§", $id); // ¶',
  "a.rb": 'def login(response, id)\n  response.set_cookie("§", value: id, httponly: false) # ¶\nend',
  "a.go": `package a
import "net/http"
func login(w http.ResponseWriter, r *http.Request) {
  http.SetCookie(w, &http.Cookie{Name: "§", Value: "v", Secure: true}) // ¶
}`,
};

describe("a cookie that scripts can read", () => {
  for (const [path, code] of Object.entries(SETTERS)) {
    it(`is a flaw for a session, and none for a CSRF token, in ${path}`, async () => {
      await check(path, code.replace("§", "auth_token").replace("¶", MARK));
      for (const name of ["XSRF-TOKEN", "csrftoken"]) await check(path, code.replace("§", name));
    });
  }

  it("is judged by Python's positional flags too", () =>
    check(
      "a.py",
      `def login(response, id):
    response.set_cookie("session", id, 60, None, "/", None, True, True)
    response.set_cookie("session", id, 60, None, "/", None, True, False) # ${MARK}
    response.set_cookie("session", id, 60, None, "/", None, False, True) # ! insecure-cookie`,
    ));
});
