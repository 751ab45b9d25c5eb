import type { Examples } from "./example";

export const STATEMENTS: Record<string, Examples> = {
  "unreachable-code": {
    reported: [
      ["js", "function save(order) {\n  return store(order);\n  «notify(order);»\n}"],
      ["py", "def sign(n):\n    if n < 0:\n        return -1\n    else:\n        return 1\n    «log(n)»"],
      ["go", "return\n«notify()»"],
      ["php", "throw new Exception('closed');\n«notify();»"],
      ["cs", "return;\n«Notify();»"],
      ["rb", "def save\n  raise 'closed'\n  «notify»\nend"],
    ],
    accepted: [
      ["js", "function save() {\n  return helper();\n  function helper() { work(); }\n}"],
      ["js", "function name(code) {\n  switch (code) {\n    case 1: return 'one'; break;\n  }\n}"],
      ["py", "def nothing():\n    return\n    yield"],
      ["rb", "def save\n  return store\nrescue IOError\n  retry_later\nend"],
      ["blade.php", "@if ($isHidden)\n<?php return; ?>\n@endif\n<?php $shown++; ?>"],
    ],
  },
  "duplicate-key": {
    reported: [
      ["js", "const limits = { min: 1, «min»: 9 };"],
      ["py", "limits = {'min': 1, «\"min\"»: 9}"],
      ["php", "$limits = ['min' => 1, «'min'» => 9];"],
      ["rb", "limits = { min: 1, «:min» => 9 }"],
    ],
    accepted: [["rb", "limits = { min: 1, 'min' => 9 }"]],
  },
  "mutable-default": {
    reported: [
      ["py", "def tag(name, «tags=[]»):\n    tags.append(name)\n    return tags"],
      ["py", "class Cart:\n    def __init__(self, «items: dict = {}»):\n        self.items = items"],
    ],
    accepted: [
      ["py", "def show(names=[]):\n    print(', '.join(names))"],
      ["py", "def tag(name, tags=[]):\n    tags = list(tags)\n    tags.append(name)"],
    ],
  },
  "self-assignment": {
    reported: [
      ["java", "class User { String name; User(String name) { «name = name»; } }"],
      ["py", "def rename(self, name):\n    «self.name = self.name»"],
      ["php", "function rename($name) { «$name = $name»; }"],
    ],
    accepted: [
      ["js", "function reload(frame) { frame.src = frame.src; }"],
      ["cs", "var copy = new User { Name = Name };"],
      ["py", "def make(model):\n    class Meta:\n        model = model"],
    ],
  },
  "stray-semicolon": {
    reported: [
      ["js", "«if (isPaid);» {\n  ship();\n}", "if (isPaid)"],
      ["java", "«for (int i = 0; i < count; i++);»\n{\n  ship();\n}", "for (int i = 0; i < count; i++)"],
    ],
    accepted: [["js", "while (advance());\nfinish();"]],
  },
  "discarded-result": {
    reported: [
      ["js", "«name.trim()»;"],
      ["py", "«name.strip()»", "name = name.strip()"],
      ["py", "«total == 0»"],
      ["java", "BigDecimal total = start();\n«total.add(price)»;"],
      ["go", "«strings.TrimSpace(name)»"],
      ["php", "«trim($name)»;"],
      ["cs", 'string name = Read();\n«name.Replace("a", "b")»;'],
      ["rb", "«name.strip»\nsave(name)", "name = name.strip"],
    ],
    accepted: [
      ["js", "location.replace(url);"],
      ["java", "List<Item> items = load();\nitems.add(item);"],
      ["py", "try:\n    value.lower()\nexcept AttributeError:\n    reject()"],
      ["rb", "def clean(name)\n  name.strip\nend"],
      ["py", "import tkinter\nwindow = tkinter.Tk()\nwindow.lower()"],
    ],
  },
  "unthrown-error": {
    reported: [
      ["js", 'if (!id) «new Error("no id")»;', 'throw new Error("no id")'],
      ["py", 'if not id:\n    «ValueError("no id")»', 'raise ValueError("no id")'],
      ["java", "if (id < 0) «new IllegalArgumentException()»;", "throw new IllegalArgumentException()"],
      ["go", '«errors.New("no id")»'],
      ["php", "«new \\RuntimeException('no id')»;", "throw new \\RuntimeException('no id')"],
      ["cs", "«new ArgumentException()»;", "throw new ArgumentException()"],
      ["rb", "«ArgumentError.new('no id')» unless id\nsave", "raise ArgumentError.new('no id')"],
    ],
    accepted: [["py", 'ShowError("no id")']],
  },
  "return-in-finally": {
    reported: [
      ["py", "def load():\n    try:\n        data = read()\n    finally:\n        «return data»"],
      ["js", "function load() {\n  try { read(); } finally { «return true;» }\n}"],
    ],
    accepted: [["js", "try { read(); } finally { files.forEach((file) => { return file.close(); }); }"]],
  },
};
