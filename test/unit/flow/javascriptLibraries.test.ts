import { checkEach } from "./check";

describe("small npm libraries", () => {
  checkEach("index.js", {
    "a command built from options, through a prototype's methods": `
      var cp = require("child_process");
      function Git(dir) { if (!(this instanceof Git)) return new Git(dir); this.dir = dir; }
      Git.prototype._run = function (args, done) {
        cp.exec(["git"].concat(args).join(" "), { cwd: this.dir }, done); // !
      };
      Git.prototype.tag = function (name, done) { this._run(["tag", name], done); };
      module.exports = Git;`,
    "a command whose parts one method stores and another runs": `
      const { exec } = require("child_process");
      module.exports = class Convert {
        constructor() { this.args = []; }
        input(file) { this.args.push(file); return this; }
        run() { return new Promise((resolve) => exec("convert " + this.args.join(" "), resolve)); } // !
      };`,
    "options merged over defaults, and turned into flags": `
      var exec = require("child_process").exec, _ = require("lodash");
      module.exports = function (options, done) {
        options = _.defaults(options || {}, { quality: 80 });
        var flags = Object.keys(options).map(function (key) { return "--" + key + " " + options[key]; });
        exec("shrink " + flags.join(" "), done); // !
      };`,
    "a setter that matters, after many that do not": `
      const { exec } = require("child_process");
      module.exports = class Job {
        title(text) { this.name = text; }
        label(text) { this.name = text; }
        describe() { return this.name; }
        target(file) { this.file = file; }
        run() { exec("make " + this.file); } // !
      };`,
    "large helpers that many exports share: one passes data on, and one makes it safe": `
      const { exec } = require("child_process");
      function tidy(text) { ${"log(1, 2, 3);".repeat(300)} return text.trim(); }
      function count(text) { ${"log(1, 2, 3);".repeat(300)} return parseInt(text); }
      exports.a = (text) => exec("a " + tidy(text) + count(text)); // !
      exports.b = (text) => exec("b " + tidy(text) + count(text)); // !
      exports.c = (text) => exec("c " + tidy(text)); // !
      exports.d = (text) => exec("d " + count(text));`,
    "a UMD wrapper": `
      (function (root, factory) {
        if (typeof define === "function" && define.amd) define([], factory);
        else if (typeof exports === "object") module.exports = factory();
        else root.lib = factory();
      })(this, function () {
        return { parse: function (text) { return new Function("return " + text)(); } }; // ! code-injection
      });`,
    "a script that fills whatever stands for its exports": `
      (function (exports) {
        exports.parse = function (text) { return (0, eval)("(" + text + ")"); }; // ! code-injection
      })(typeof exports === "undefined" ? (this.lib = {}) : exports);`,
    "a script that fills `this`": `
      (function () {
        this.parse = function (text) { return eval(text); }; // ! code-injection
      }).call(this);`,
    "what TypeScript compiles": `
      var __awaiter = (this && this.__awaiter) || function (self, args, P, generator) {
        return new (P || (P = Promise))(function (resolve) { generator = generator.apply(self, args || []); generator.next(); });
      };
      var __importDefault = (this && this.__importDefault) || function (mod) { return mod && mod.__esModule ? mod : { default: mod }; };
      var __importStar = (this && this.__importStar) || function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        for (var k in mod) result[k] = mod[k];
        return result;
      };
      const a = __importDefault(require("child_process")), b = __importStar(require("child_process"));
      function kill(port) {
        return __awaiter(this, void 0, void 0, function* () {
          a.default.exec("lsof -i " + port); // !
          (0, b.execSync)("fuser -k " + port); // !
        });
      }
      Object.defineProperty(exports, "kill", { enumerable: true, get: function () { return kill; } });`,
    "what Babel compiles": `
      var _createClass = (function () { function define(target, props) { for (var i = 0; i < props.length; i++) Object.defineProperty(target, props[i].key, props[i]); }
        return function (C, own) { if (own) define(C.prototype, own); return C; }; })();
      function _interopRequireDefault(obj) { return obj && obj.__esModule ? obj : { default: obj }; }
      var _cp = _interopRequireDefault(require("child_process"));
      var Tool = (function () {
        function Tool() {}
        _createClass(Tool, [{ key: "open", value: function open() {
          var file = arguments.length > 0 && arguments[0] !== undefined ? arguments[0] : "";
          _cp.default.exec("open ".concat(file)); // !
        } }]);
        return Tool;
      })();
      exports.default = Tool;`,
    "an implementation chosen by platform": `
      var exec = require("util").promisify(require("child_process").exec);
      var byPlatform = { linux: function (pid) { return exec("ps -p " + pid); } }; // !
      module.exports = byPlatform[process.platform];`,
    "arguments beyond the declared ones": `
      exports.run = function (done) {
        var words = Array.prototype.slice.call(arguments, 1);
        require("child_process").exec("tool " + words.join(" "), done); // !
      };`,
    "callbacks of a control-flow library": `
      var async = require("async"), exec = require("child_process").exec;
      exports.build = function (files, target) {
        async.eachSeries(files, function (file, next) { exec("cc " + file, next); }); // !
        async.waterfall([function (next) { exec("ld " + target, next); }]); // !
      };`,
    "a spawned program with a list of arguments, and a checked name": `
      const { spawn, exec } = require("child_process");
      exports.log = (branch) => spawn("git", ["log", branch]);
      exports.kill = (port) => { if (!/^\\d+$/.test(port)) throw new Error("No port"); exec("fuser -k " + port); };
      exports.stop = (pid) => exec("kill " + parseInt(pid, 10));
      exports.match = (text) => /a/.exec(text);`,
    "quotation marks, which do not stop a substitution": `
      exports.say = (text) => require("child_process").exec("say " + JSON.stringify(text)); // !`,
    "a path walked in a loop": `
      module.exports = function set(object, path, value) {
        var keys = Array.isArray(path) ? path : path.split("."), last = keys.pop(), key;
        while ((key = keys.shift())) object = object[key] = object[key] || {}; // ! prototype-pollution
        object[last] = value; // ! prototype-pollution
      };`,
    "a path walked by index": `
      exports.set = function (target, path, value) {
        const parts = String(path).replace(/\\[(\\w+)\\]/g, ".$1").split(".");
        let node = target;
        for (let i = 0; i < parts.length - 1; i++) node = node[parts[i]];
        node[parts[parts.length - 1]] = value; // ! prototype-pollution
      };`,
    "a path walked by reduce": `
      exports.set = (target, path, value) =>
        path.split(".").reduce((node, key, i, all) => (node[key] = i === all.length - 1 ? value : node[key] || {}), target); // ! prototype-pollution`,
    "a path walked by recursion": `
      function put(node, [head, ...rest], value) {
        if (rest.length === 0) node[head] = value; // ! prototype-pollution
        else put(node[head], rest, value);
      }
      exports.put = (node, path, value) => put(node, path.split("/"), value);`,
    "a path cut at each dot": `
      module.exports = function put(node, path, value) {
        var dot = path.indexOf(".");
        if (dot < 0) node[path] = value; // ! prototype-pollution
        else put(node[path.slice(0, dot)], path.slice(dot + 1), value);
      };`,
    "a deep merge of all its arguments": `
      var isObject = (value) => value && typeof value === "object";
      module.exports = function extend() {
        var target = arguments[0] || {};
        for (var i = 1; i < arguments.length; i++) {
          var source = arguments[i];
          Object.keys(source).forEach(function (key) {
            if (!Object.prototype.hasOwnProperty.call(source, key)) return;
            target[key] = isObject(source[key]) ? extend(target[key], source[key]) : source[key]; // ! prototype-pollution
          });
        }
        return target;
      };`,
    "a parser of sections": `
      exports.parse = function (text) {
        var all = {}, section = all;
        text.split("\\n").forEach(function (line) {
          var match = /^\\[(\\w+)\\]$|^(\\w+)=(\\w*)$/.exec(line);
          if (match[1]) section = all[match[1]] || {};
          else section[match[2]] = match[3]; // ! prototype-pollution
        });
        return all;
      };`,
    "keys that are refused, a shallow copy, and a table with no prototype": `
      const UNSAFE = new Set(["__proto__", "constructor", "prototype"]);
      exports.set = (node, path, value) => {
        for (const key of path.split(".")) { if (UNSAFE.has(key)) return; node = node[key] = node[key] || value; }
      };
      exports.copy = (from) => { const to = {}; for (const key in from) to[key] = from[key]; return to; };
      exports.count = (pairs) => {
        const table = Object.create(null);
        for (const [a, b] of pairs) { table[a] = table[a] || {}; table[a][b] = 1; }
      };`,
    "patterns that backtrack": `
      const EMAIL = /^([a-z0-9]+\\.?)+@example$/;
      exports.isEmail = (text) => EMAIL.test(text); // ! exponential-regex
      exports.trim = (text) => text.replace(/\\s+$/, ""); // ! polynomial-regex
      exports.words = (text) => text.split(/\\s+/);
      exports.isId = (text) => /^[a-z]+\\d*$/.test(text);
      exports.fixed = () => EMAIL.test("a@example");`,
  });
});

describe("servers on node:http", () => {
  const start = `var http = require("http"), fs = require("fs"), url = require("url"), path = require("path");`;
  checkEach("server.js", {
    "a parsed and decoded address": `${start}
      http.createServer(function (q, s) {
        var file = path.join(process.cwd(), decodeURI(url.parse(q.url, true).pathname));
        fs.stat(file, function (error, stats) {
          if (stats.isDirectory()) file += "/index.html";
          fs.readFile(file, "binary", function (error, data) { s.end(data); }); // ! path-traversal
        });
      }).listen(8080);`,
    "a bound method as the listener": `${start}
      function Server(root) { this.root = root; this.server = http.createServer(this.serve.bind(this)); }
      Server.prototype.serve = function (incoming, outgoing) {
        var name = incoming.url.split("?")[0];
        fs.createReadStream(this.root + (name === "/" ? "/index.html" : name)).pipe(outgoing); // ! path-traversal
      };
      module.exports = Server;`,
    "a body collected in chunks": `${start}
      const server = new http.Server();
      server.on("request", (a, b) => {
        let body = "";
        a.on("data", (chunk) => { body += chunk; });
        a.on("end", () => require("child_process").exec("ping " + JSON.parse(body).host)); // !
      });`,
    "a protocol chosen at run time": `
      require(process.env.TLS ? "https" : "http").createServer((a, b) => {
        require("fs").readFileSync(__dirname + a.url); // ! path-traversal
      });`,
    "a path that is normalised from its root, checked, or cut to its name": `${start}
      http.createServer((req, res) => {
        fs.readFileSync(path.join("www", path.normalize(url.parse(req.url).pathname)));
        fs.readFileSync(path.join("www", path.basename(req.url)));
        const file = path.resolve("www", "." + req.url);
        if (path.relative("www", file).startsWith("..")) return res.end();
        fs.readFileSync(file);
      });`,
  });
});
