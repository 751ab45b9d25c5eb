import type { Examples } from "./example";

export const VALUES: Record<string, Examples> = {
  "idle-collection": {
    reported: [
      [
        "py",
        "def unique(names):\n    seen = set()\n    for name in names:\n        if name not in «seen»:\n            yield name",
      ],
      [
        "js",
        "function valid(rows) {\n  const «kept» = [];\n  for (const row of rows) if (row.ok) kept.push(row);\n  return rows;\n}",
      ],
      [
        "java",
        "Set<String> seen = new HashSet<>();\nfor (String name : names) if (!«seen».contains(name)) greet(name);",
      ],
      [
        "php",
        "function ids($rows) {\n  «$ids» = [];\n  foreach ($rows as $row) $ids[] = $row->id;\n  return $rows;\n}",
      ],
    ],
    accepted: [
      [
        "py",
        "class Cart:\n    def load(self, rows):\n        self.lines = lines = []\n        for row in rows:\n            lines.append(row)",
      ],
      ["py", "def load():\n    rows = []\n    fill(rows)\n    return len(rows)"],
      ["java", "Set<String> seen = new HashSet<>();\nfor (String name : names) if (seen.add(name)) greet(name);"],
      ["php", "function page($row) {\n  $ids = [];\n  $ids[] = $row->id;\n  return compact('ids');\n}"],
      [
        "js",
        "function count(items) {\n  const open = [];\n  items.forEach((item) => open.push(item));\n  return open.length;\n}",
      ],
      ["rb", "def box(kind)\n  data = {}\n  data[:kind] = kind\n  tag(data:)\nend"],
    ],
  },
  "stuck-value": {
    reported: [
      [
        "py",
        "def volume(sides):\n    result = «0»\n    for side in sides:\n        result *= side\n    return result",
        "1",
      ],
      [
        "js",
        "function hasLate(orders) {\n  let found = false;\n  for (const order of orders) if (order.isLate) «found = false»;\n  return found;\n}",
      ],
    ],
    accepted: [
      ["java", "int value = 0;\nfor (int digit : digits) {\n  value *= 10;\n  value += digit;\n}"],
      ["cs", "bool ok = false;\nif (isNew) ok = false;\nCheck(out ok);"],
      [
        "py",
        "def run(job):\n    if job.is_new:\n        loud = False\n    else:\n        loud = False\n        log(job)\n    return loud",
      ],
    ],
  },
  "overwritten-value": {
    reported: [
      [
        "py",
        "class Size:\n    def __init__(self, width, height):\n        «self.width = width»\n        self.width = height",
      ],
      ["java", "switch (size) {\n  case 1: «price = 5»;\n  case 2: price = 8; break;\n}"],
      ["js", "function cost(size) {\n  switch (size) {\n    case 1: «price = 5»;\n    default: price = 8;\n  }\n}"],
    ],
    accepted: [
      ["py", "def clean(text):\n    result = text\n    result = result.strip()\n    return result"],
      ["js", "function reset(next) {\n  state = null;\n  state = next;\n}"],
    ],
  },
  "shared-element": {
    reported: [
      ["py", "grid = «[[0] * width] * height»\ngrid[0][1] = 5"],
      ["js", "const buckets = «new Array(count).fill([])»;\nbuckets[0].push(item);"],
    ],
    accepted: [["py", "grid = [[0] * width] * height\nshow(grid[0][1])"]],
  },
  "integer-division": {
    reported: [
      ["java", "int done = count(), all = total();\ndouble share = «done / all»;"],
      ["cs", "int rows = Count();\nvar pages = Math.Ceiling((double)(«rows / 20»));"],
    ],
    accepted: [["java", "int done = count(), all = total();\ndouble share = (double) done / all;"]],
  },
  "operator-slip": {
    reported: [
      ["py", "«total =+ price»", "total += price"],
      ["java", "«count = count++»;", "count++"],
      ["go", "limit := «10 ^ 6»"],
      ["php", "if («$flags & 1 == 0») even();", "($flags & 1) == 0"],
      ["js", "if («0 < age < 18») refuse();"],
      ["js", "if («!key in prices») add(key);", "!(key in prices)"],
    ],
    accepted: [
      ["py", "step =-1"],
      ["py", "is_minor = 0 < age < 18"],
    ],
  },
  "missing-comma": {
    reported: [["py", 'ROLES = ["owner", «"admin" "editor"», "guest"]', '"admin", "editor"']],
    accepted: [["py", 'LINES = ["Dear guest, " "welcome.", "Hello", "Bye"]']],
  },
};
