import type { Examples } from "./example";

export const NAMES: Record<string, Examples> = {
  "undefined-name": {
    reported: [
      ["js", "function show(message) {\n  const banner = find();\n  «bannre».textContent = message;\n}"],
      ["js", 'const fs = require("fs");\nexports.read = (name) => fs.readFileSync(«path».join("/srv", name));'],
      [
        "js",
        "export function load() {\n  try {\n    const reply = fetch(location);\n  } catch {\n    alert(«reply»);\n  }\n}",
      ],
      ["py", "def area(width, height):\n    return width * «heigth»"],
      ["py", "import os\ndef settings(name):\n    return «json».loads(os.environ[name])"],
      [
        "py",
        "import os\nclass Store:\n    root = os.getcwd()\n    def files(self):\n        return os.listdir(«root»)",
      ],
      ["php", "function total($prices) {\n  $sum = array_sum($prices);\n  return «$summ» * 1.2;\n}"],
      [
        "php",
        "function scaled($prices, $rate) {\n  return array_map(function ($price) { return $price * «$rate»; }, $prices);\n}",
      ],
    ],
    accepted: [
      ["js", "const chart = new Chart(document.body);"],
      ["js", 'import "./legacy.js";\nexport const start = () => autosize(document.body);'],
      ["js", 'import { id } from "./site.js";\nexport const track = () => gtag("config", id);'],
      ["js", 'const os = require("os");\nexports.name = typeof BUILD === "string" ? BUILD : os.type();'],
      ["js", '/* global BUILD */\nconst os = require("os");\nexports.name = BUILD + os.type();'],
      [
        "js",
        'const os = require("os");\nexports.f = ({ a: [b = os], ...c }) => {\n  { var d = b; }\n  for (const e of c) g(d, e);\n  function g() {}\n};',
      ],
      ["py", "import sys\nprint(SHELL, sys.argv)  # noqa: F821"],
      ["py", "import sys\nload(__name__)\nmodes = [READ, WRITE, APPEND, CREATE, sys.flags]"],
      ["py", "from shapes import *\nprint(Circle(2))"],
      ["py", "import sys\ntry:\n    shell = SHELL\nexcept NameError:\n    shell = sys.argv"],
      [
        "py",
        "import os.path as p\ndef f[T](a, *b, c=p, **d):\n    global e\n    with a as (e, g):\n        return [T(h, b, c, d, key=i) for h in g if (i := h)]\nprint(e)",
      ],
      ["py", "import sys\nmatch sys.argv:\n    case [first, *rest] as whole:\n        print(first, rest, whole)"],
      [
        "php",
        "function year($date) {\n  preg_match('/\\d+/', $date, $found);\n  return $found[0] . ($suffix ?? '');\n}",
      ],
      ["php", "function page($values) {\n  extract($values);\n  return $title;\n}"],
      [
        "php",
        "function f($rows) {\n  foreach ($rows as $key => [$a, 'b' => $b]) $all[$key] = fn($c) => $a + $b + $c;\n  return $all;\n}",
      ],
    ],
  },
};
