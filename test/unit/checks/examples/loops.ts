import type { Examples } from "./example";

export const LOOPS: Record<string, Examples> = {
  "index-out-of-range": {
    reported: [
      ["js", "const last = items[«items.length»];", "items.length - 1"],
      ["js", "for (let i = 0; «i <= items.length»; i++) total += items[i].price;", "i < items.length"],
      ["ts", "for (let i = «items.length»; i >= 0; i--) show(items[i]);", "items.length - 1"],
      ["py", "for i in range(«len(items) + 1»):\n    print(items[i])", "len(items)"],
      ["py", "for i in range(«len(items)»):\n    gaps.append(items[i + 1] - items[i])"],
      ["java", "for (int i = 0; «i <= names.size()»; i++) greet(names.get(i));", "i < names.size()"],
      ["java", "for (int i = 0; «i <= all.length»; i++) if (all[i] > max) max = all[i];", "i < all.length"],
      ["go", "for i := 0; «i <= len(items)»; i++ {\n\tshow(items[i])\n}", "i < len(items)"],
      ["php", "for ($i = 0; «$i <= count($items)»; $i++) echo $items[$i];", "$i < count($items)"],
      ["cs", "var last = items[«items.Length»];", "items.Length - 1"],
      ["rb", "last = items[«items.size»]", "items.size - 1"],
      ["py", "for i in range(len(word)):\n    flipped.append(«word[len(word) - i]»)"],
      ["java", "for (int i = 0; i < count; i++) gaps[i] = times[i] - «times[i - 1]»;"],
      ["js", 'function last(path) {\n  return «path.split("/")[-1]»;\n}', 'path.split("/").at(-1)'],
    ],
    accepted: [
      ["js", "const label = labelsBySign[-1];"],
      ["java", "for (int i = 0; i < count; i++) if (i > 0 && times[i - 1] > 0) late++;"],
      ["js", "items[items.length] = item;"],
      ["js", "for (let i = 1; i <= items.length; i++) show(items[i - 1]);"],
      ["js", 'for (let i = 0; i <= text.length; i++) if (i === text.length || text[i] === ",") cut(i);'],
      ["py", "by_rank = {1: 'gold'}\nlast = by_rank[len(by_rank)]"],
      ["py", "for i in range(start, len(rows) + 1):\n    i %= len(rows)\n    show(rows[i])"],
    ],
  },
  "endless-loop": {
    reported: [
      [
        "js",
        "function sum(items) {\n  let i = 0, total = 0;\n  while («i < items.length») total += items[i];\n  return total;\n}",
      ],
      ["py", "def count_down(n):\n    while «n > 0»:\n        print(n)"],
      ["java", "int j = 0;\nfor (int i = 0; «i < 10»; j++) show(i);"],
      ["go", "func wait(tries int) {\n\tfor «tries > 0» {\n\t\tping()\n\t}\n}"],
      ["php", "function wait($tries) {\n  while («$tries > 0») { ping(); }\n}"],
      ["cs", "var isDone = false;\nwhile («!isDone») Step();"],
      ["rb", "def wait(tries)\n  ping while «tries > 0»\nend"],
    ],
    accepted: [
      ["py", "def drain(queue):\n    while queue:\n        handle_next(queue)"],
      ["py", "def halve(a, b):\n    while b > 0:\n        a, b = b, a % b"],
      [
        "js",
        "function wait() {\n  let isDone = false;\n  onExit(() => (isDone = true));\n  while (!isDone) pump();\n}",
      ],
      ["go", "func ask(n int) {\n\tfor n < 1 {\n\t\tfmt.Scan(&n)\n\t}\n}"],
      ["java", "while (isRunning) poll();"],
      [
        "js",
        "function days(first, last) {\n  const day = new Date(first);\n  while (day <= last) day.setDate(day.getDate() + 1);\n}",
      ],
    ],
  },
  "wrong-counter": {
    reported: [
      ["js", "for (let i = 0; i < rows; i++)\n  for (let j = 0; j < columns; «i++») draw(i, j);", "j++"],
      ["java", "for (int i = 0; i < rows; i++)\n  for (int j = 0; «i < columns»; j++) draw(i, j);", "j < columns"],
      ["php", "for ($i = 0; $i < $rows; $i++)\n  for («$i = 0»; $i < $columns; $i++) draw($i);"],
    ],
    accepted: [["js", "for (let i = 0; i < rows; i++)\n  for (let i = 0; i < columns; i++) draw(i);"]],
  },
  "division-by-zero": {
    reported: [
      ["py", "for i in range(total):\n    if «total % i» == 0:\n        factors.append(i)"],
      ["go", "for i := 0; i < count; i++ {\n\tshow(«sum / i»)\n}"],
    ],
    accepted: [
      ["py", "for i in range(count):\n    print(template % i)"],
      ["js", "for (let i = 0; i < count; i++) {\n  if (i === 0) continue;\n  show(sum / i);\n}"],
    ],
  },
  "stuck-search": {
    reported: [
      [
        "py",
        "while low < high:\n    middle = (low + high) // 2\n    if fits(middle):\n        «low = middle»\n    else:\n        high = middle - 1",
      ],
      [
        "java",
        "while (low <= high) {\n  int middle = (low + high) / 2;\n  if (fits(middle)) «high = middle»;\n  else low = middle + 1;\n}",
      ],
    ],
    accepted: [
      [
        "py",
        "while low < high:\n    middle = (low + high) // 2\n    if fits(middle):\n        high = middle\n    else:\n        low = middle + 1",
      ],
    ],
  },
  "late-binding": {
    reported: [
      ["js", "for (var i = 0; i < count; i++) setTimeout(() => show(«i»), 10);"],
      ["py", "for name in names:\n    actions.append(lambda: greet(«name»))"],
    ],
    accepted: [
      ["js", "for (let i = 0; i < count; i++) setTimeout(() => show(i), 10);"],
      ["py", "for name in names:\n    actions.append(lambda name=name: greet(name))"],
    ],
  },
  "loop-direction": {
    reported: [
      ["js", "for (let i = 0; i < count; «i--») show(i);"],
      ["go", "for i := last; i >= 0; «i++» {\n\tshow(i)\n}"],
      ["cs", "for (var i = last; i > 0; «i++») Show(i);"],
      ["py", "for i in «range(len(rows) - 1, -1)»:\n    show(rows[i])", "range(len(rows) - 1, -1, -1)"],
    ],
    accepted: [
      ["py", "for i in range(offset, 0):\n    show(i)"],
      ["go", "for i := size - 1; i < size; i-- {\n\tshow(i)\n}"],
    ],
  },
  "loop-runs-once": {
    reported: [
      [
        "py",
        "def total(prices):\n    result = 0\n    for price in prices:\n        result += price\n        «return result»",
      ],
      [
        "js",
        "function has(ids, id) {\n  for (const other of ids) {\n    if (other === id) return true;\n    else «return false;»\n  }\n}",
      ],
    ],
    accepted: [["py", "def first(items):\n    for item in items:\n        return item"]],
  },
  "changed-while-iterating": {
    reported: [
      ["py", "for job in jobs:\n    if job.is_done:\n        «jobs.remove(job)»"],
      ["py", "for key, age in ages.items():\n    if age > 99:\n        «del ages[key]»"],
      ["java", "for (Job job : jobs) if (job.isDone()) «jobs.remove(job)»;"],
    ],
    accepted: [
      ["py", "for job in list(jobs):\n    jobs.remove(job)"],
      ["java", "for (Job job : jobs) if (job.isDone()) { jobs.remove(job); break; }"],
    ],
  },
  "endless-recursion": {
    reported: [
      ["js", "class User {\n  get name() { return «this.name»; }\n}"],
      ["py", "class Store:\n    def save(self, item):\n        «self.save(item)»"],
      ["java", "class Box { int size() { return «size()»; } }"],
      ["go", "func (s *Store) Close() error {\n\treturn «s.Close()»\n}"],
      ["py", "def factorial(n):\n    if n <= 1:\n        return 1\n    return n * «factorial(n)»"],
    ],
    accepted: [
      ["js", "function menu(user) {\n  if (getChoice() === 0) return;\n  menu(user);\n}"],
      ["js", "function drain(queue) {\n  if (queue.length === 0) return;\n  queue.pop();\n  drain(queue);\n}"],
      ["py", "class Store:\n    def open(self, path):\n        return open(path)"],
      ["java", "class Box { int size() { return size(0); } }"],
      ["rb", "class Page\n  def title\n    self.class.title\n  end\nend"],
      ["js", "const self = this;\nconst view = { get title() { return self.title; } };"],
    ],
  },
};
