import { checkEach } from "./check";

describe("language features", () => {
  checkEach("a.go", {
    "a range over a function meets what it yields": `package a
      func pairs() func(func(string, string) bool) {
        return func(yield func(string, string) bool) { yield("fixed", source()) }
      }
      func Use() {
        for key, item := range pairs() {
          sink(key)
          sink(item) // !
        }
      }`,
  });

  checkEach("A.java", {
    "a record pattern binds each component": `class A {
      record Inner(String fixed, String typed) {}
      record Outer(Inner inner) {}
      void use() {
        Object held = new Outer(new Inner("a", source()));
        if (held instanceof Outer(Inner(String fixed, var typed))) {
          sink(fixed);
          sink(typed); // !
        }
        switch (held) {
          case Outer(Inner inner) -> sink(inner.typed()); // !
          default -> {}
        }
      }
    }`,
    "a generated builder keeps fields apart": `@Builder(toBuilder = true) @Getter class Job { String tool; String file; }
    class A {
      void use() {
        Job job = Job.builder().file(source()).tool("tar").build();
        sink(job.getTool());
        sink(job.getFile()); // !
        sink(job.toBuilder().tool("zip").build().getFile()); // !
      }
    }`,
    "an overload is chosen by the argument's type": `import java.nio.file.Path;
    class A {
      static void run(Path file) {}
      static void run(String text) { sink(text); }
      static void show(Path file) { sink(file); } // !
      static void show(String text) {}
      void use() {
        Path file = source();
        run(file);
        show(file);
      }
    }`,
  });

  checkEach("A.cs", {
    "positional and list patterns bind their parts": `record Job(string Tool, string File);
    class A {
      void Use() {
        object held = new Job("tar", source());
        if (held is Job(var tool, var file)) {
          sink(tool);
          sink(file); // !
        }
        if (new[] { source() } is [var only]) sink(only); // !
      }
    }`,
    "a library's sink takes its argument by name": `class A {
      void Use() { System.IO.File.Delete(path: source()); } // ! path-traversal
    }`,
  });

  checkEach("a.py", {
    "a class pattern and a mapping pattern bind their parts": `
@dataclass
class Job:
    tool: str
    file: str
def use():
    match Job("tar", source()):
        case Job(tool, file=name):
            sink(tool)
            sink(name)  # !
    match {"tool": "tar", "file": source()}:
        case {"tool": first, "file": second}:
            sink(first)
            sink(second)  # !`,
    "a class method does not see what an instance holds": `
class Row:
    limit = "5"
    def fill(self):
        setattr(self, source(), source())
        self.show()
    @classmethod
    def show(cls):
        sink(cls.limit)`,
    "a sink takes its argument by name, and a key may be called length": `
import os
def use():
    os.system(command=source()["length"])  # !`,
  });

  checkEach("a.php", {
    "named arguments reach a sink in any order": `<?php
      mysqli_query(query: "SELECT a FROM b WHERE c = " . $_GET['length'], mysql: $link); // ! sql-injection
      exec(output: $_GET['lines'], command: 'ls');`,
    "a get hook gives the property's value": `<?php
      class Upload {
        public string $name { get { return source(); } }
        public string $kind { get => 'file'; }
      }
      $upload = new Upload();
      sink($upload->kind);
      sink($upload->name); // !`,
  });

  checkEach("a.js", {
    "length is a number only for a text or a list": `
      app.get("/", (req, res) => {
        sink(req.query.name.length);
        sink(req.query.length); // !
        sink({ length: req.query.size }.length); // !
      });`,
    "a function with the server directive takes a client's arguments": `
      function Page() {
        const save = async (form) => { "use server"; sink(form.get("name")); }; // !
        const show = (form) => sink(form.get("name"));
        return [save, show];
      }`,
    "so does each export of a file with that directive": `"use server";
      export async function save(name) { sink(name); } // !
      export const drop = async ({ id }) => sink(id); // !
      function unused(name) { sink(name); }`,
  });
});
