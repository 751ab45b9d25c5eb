import { checkFixes } from "../../support/mechanicalFix";

const READ_BY_SCRIPTS = /may need to read/;
const handler = (code) => `app.get("/", (req, res) => ${code});`;
const inJava = (code) => `class A { void f() { ${code} } }`;

describe("a cookie's flags", () => {
  describe("HttpOnly", () => {
    checkFixes(1004, "a.js", 'const session = require("express-session");', {
      "for a session's id": [handler('«res.cookie("sid", id)»'), handler('res.cookie("sid", id, { httpOnly: true })')],
      "among other options": [
        handler('«res.cookie("session_id", id, { maxAge })»'),
        handler('res.cookie("session_id", id, { maxAge, httpOnly: true })'),
      ],
      "for the session middleware": [
        "app.use(«session({ cookie: { httpOnly: false } })»)",
        "app.use(session({ cookie: { httpOnly: true } }))",
      ],
      "not for a CSRF token": [handler('«res.cookie("XSRF-TOKEN", token)»'), READ_BY_SCRIPTS],
      "not for one named after the session": [handler('«res.cookie("csrf_session", token)»'), READ_BY_SCRIPTS],
      "not for a token that a page may send on": [handler('«res.cookie("token", token)»'), READ_BY_SCRIPTS],
      "not for an unknown name": [handler("«res.cookie(name, token)»"), READ_BY_SCRIPTS],
      "not among options that are spread in": [handler('«res.cookie("sid", id, { ...options })»'), /not written out/],
      "not against the author's choice": [handler('«res.cookie("sid", id, { httpOnly })»'), /author's choosing/],
      "not in a browser": ['«$.cookie("sid", id)»', /known framework/],
    });
    checkFixes(1004, "a.py", "from flask import make_response\nreply = make_response()", {
      "in Flask": ['«reply.set_cookie("session", id, 60)»', 'reply.set_cookie("session", id, 60, httponly=True)'],
      "as a setting": [
        '«app.config["SESSION_COOKIE_HTTPONLY"] = False»',
        'app.config["SESSION_COOKIE_HTTPONLY"] = True',
      ],
      "not as the CSRF cookie's setting": ["«CSRF_COOKIE_HTTPONLY = False»", READ_BY_SCRIPTS],
      "not beside positional flags": [
        '«reply.set_cookie("session", id, 60, None, "/", None, True, False)»',
        /by position/,
      ],
      "not beside arguments that are spread in": ['«reply.set_cookie("session", *rest)»', /not written out/],
      "not for an unknown response": ['def on_get(req, resp):\n  «resp.set_cookie("session", id)»', /known framework/],
    });
    checkFixes(1004, "A.java", "", {
      "in Java": [
        inJava('Cookie c = new Cookie("JSESSIONID", id); «c.setHttpOnly(false)»;'),
        inJava('Cookie c = new Cookie("JSESSIONID", id); c.setHttpOnly(true);'),
      ],
      "not for a CSRF token in Java": [
        inJava('Cookie c = new Cookie("XSRF-TOKEN", id); «c.setHttpOnly(false)»;'),
        READ_BY_SCRIPTS,
      ],
    });
  });

  describe("Secure", () => {
    checkFixes(614, "a.js", 'const session = require("express-session");', {
      "is turned on": [
        handler('«res.cookie("a", id, { secure: false })»'),
        handler('res.cookie("a", id, { secure: true })'),
      ],
      "for a session behind a trusted proxy": [
        'app.set("trust proxy", 1);\napp.use(«session({ secret })»)',
        'app.set("trust proxy", 1);\napp.use(session({ secret, cookie: { secure: true } }))',
      ],
      "not for a session that would never start": [
        '// app.set("trust proxy", 1);\napp.use(«session({ secret })»)',
        /sees HTTPS/,
      ],
    });
    checkFixes(614, "a.py", "", {
      "as a setting": ["«SESSION_COOKIE_SECURE = False»", "SESSION_COOKIE_SECURE = True"],
      "not where it is off for development": ["if DEBUG:\n  «SESSION_COOKIE_SECURE = False»", /where the code runs/],
    });
    checkFixes(614, "A.java", "", { "in Java": [inJava("«c.setSecure(false)»;"), inJava("c.setSecure(true);")] });
  });
});
