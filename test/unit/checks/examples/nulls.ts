import type { Examples } from "./example";

const FIND_JS = "function find(id) {\n  if (id < 0) return null;\n  return rows[id];\n}\n";
const FIND_PY = "def find(key):\n    if key < 0:\n        return None\n    return rows[key]\n";
const FIND_GO = "func find(id int) (*Row, error) {\n\tif id < 0 { return nil, nil }\n\treturn load(id)\n}\n";

export const NULLS: Record<string, Examples> = {
  "null-dereference": {
    reported: [
      ["js", "if (user !== null || «user.isActive») greet();"],
      ["py", "if user is None:\n    print(«user.name»)"],
      ["java", "if (name == null && «name.isEmpty()») reject();"],
      ["go", "if user == nil {\n\treturn «user.Name»\n}"],
      ["php", "if ($user === null && «$user->isActive()») greet();"],
      ["cs", "if (items == null && «items.Count» == 0) Reject();"],
      ["rb", "if user == nil\n  puts «user.name»\nend"],
      ["js", "function label() {\n  let best = null;\n  count();\n  return «best.code»;\n}"],
      ["ts", "function collect(row: Row) {\n  let rows: Row[];\n  «rows.push»(row);\n}"],
      ["py", "def index(rows):\n    by_id = None\n    for row in rows:\n        «by_id[row.id]» = row"],
      ["java", "String name = null;\nshow(«name.trim()»);"],
      ["go", 'var counts map[string]int\n«counts["a"]» = 1'],
      ["go", "var user *User\n«user.Name» = name"],
      ["php", "function close() {\n  $link = null;\n  «$link->close()»;\n}"],
      ["cs", "string name = null;\nShow(«name.Length»);"],
      ["rb", "def label\n  best = nil\n  «best.code»\nend"],
    ],
    accepted: [
      ["js", "if (user === null || user.isGuest) deny();"],
      ["js", "if (user == null) log(user?.name);"],
      ["go", "if list == nil {\n\treturn list.Len()\n}"],
      [
        "js",
        "function walk(rows) {\n  let last = null;\n  for (const row of rows) {\n    if (row.id) link(last.id);\n    last = row;\n  }\n}",
      ],
      [
        "js",
        "function open() {\n  let link = null;\n  connect();\n  link.send();\n  function connect() { link = dial(); }\n}",
      ],
      ["py", "def names(rows):\n    row = None\n    return [row.name for row in rows]"],
      ["go", 'var counts map[string]int\nshow(counts["a"])'],
      ["go", "var user *User\ndecode(&user)\nshow(user.Name)"],
      ["cs", "User user = null;\nShow(nameof(user.Name));"],
      ["rb", "def label\n  best = nil\n  best.to_s\nend"],
      ["rb", "puts user.name unless user == nil"],
    ],
  },
  "unchecked-result": {
    reported: [
      ["js", `${FIND_JS}function title(id) {\n  const row = find(id);\n  return «row.title»;\n}`],
      ["py", `${FIND_PY}def title(key):\n    return «find(key).title»`],
      [
        "go",
        `${FIND_GO}func title(id int) string {\n\trow, err := find(id)\n\tif err != nil { return "" }\n\treturn «row.Title»\n}`,
      ],
      [
        "java",
        "class Rows {\n  Row find(int id) { if (id < 0) return null; return rows[id]; }\n  String title(int id) { return «find(id).title()»; }\n}",
      ],
      [
        "php",
        "class Rows {\n  function find($id) { if ($id < 0) return null; return load($id); }\n  function title($id) { $row = $this->find($id); return «$row->title()»; }\n}",
      ],
      [
        "cs",
        "class Rows {\n  async Task<Row> Find(int id) { if (id < 0) return null; return await Load(id); }\n  async Task Show(int id) { var row = await Find(id); Print(«row.Title»); }\n}",
      ],
      [
        "rb",
        "class Rows\n  def find(id)\n    return nil if id < 0\n    load(id)\n  end\n  def title(id)\n    row = find(id)\n    «row.title»\n  end\nend",
      ],
    ],
    accepted: [
      ["js", `${FIND_JS}function title(id) {\n  const row = find(id);\n  return row ? row.title : "";\n}`],
      ["js", `${FIND_JS}function title(id) {\n  if (!has(id)) return "";\n  return find(id).title;\n}`],
      ["js", `async ${FIND_JS}function show(id) {\n  find(id).then(print);\n}`],
      [
        "js",
        "function trim(text) {\n  if (text == null) return null;\n  return text.trim();\n}\nconst size = (name) => trim(name).length;",
      ],
      ["py", `${FIND_PY}def title(key):\n    row = find(key)\n    return row.title if row else ""`],
      ["py", `@or_fail\n${FIND_PY}def title(key):\n    return find(key).title`],
      [
        "go",
        'func find(id int) (*Row, error) {\n\tif id < 0 { return nil, ErrGone }\n\treturn load(id)\n}\nfunc title(id int) string {\n\trow, err := find(id)\n\tif err != nil { return "" }\n\treturn row.Title\n}',
      ],
      [
        "go",
        "func find(c *Context) *Row {\n\tif c.Bad { c.Fail(); return nil }\n\treturn c.Row\n}\nfunc show(c *Context) {\n\trow := find(c)\n\tif c.Written() { return }\n\tprint(row.Title)\n}",
      ],
      [
        "go",
        "func policy(always bool) (*Policy, error) {\n\tif !always { return nil, nil }\n\treturn load()\n}\nfunc name() string {\n\tp, _ := policy(true)\n\treturn p.Name\n}",
      ],
    ],
  },
};
