import type { Examples } from "./example";

export const COMPLETENESS: Record<string, Examples> = {
  "swallowed-error": {
    reported: [
      ["js", "try { save(order); } «catch (error) {}»"],
      ["py", "try:\n    save(order)\n«except Exception:»\n    pass"],
      ["java", "try { save(order); } «catch (IOException e) {}»"],
      ["go", "«if err := save(order); err != nil {»\n}"],
      ["php", "try { save($order); } «catch (\\Throwable $e) {}»"],
      ["cs", "try { Save(order); } «catch {}»"],
      ["rb", "begin\n  save(order)\n«rescue => e»\nend"],
    ],
    accepted: [
      ["js", "try { save(order); } catch {\n  // The next sync sends it again.\n}"],
      ["py", "try:\n    forget(key)\nexcept KeyError:\n    pass"],
      ["java", "try { socket.close(); } catch (IOException e) {}"],
      ["js", "function read(text) {\n  try { return JSON.parse(text); } catch {}\n  return text;\n}"],
    ],
  },
  "resource-left-open": {
    reported: [
      ["py", "def load(path):\n    file = «open(path)»\n    return file.read()"],
      ["py", "def load(path):\n    return json.load(«open(path)»)"],
      ["java", "BufferedReader reader = new BufferedReader(«new FileReader(path)»);\nshow(reader.readLine());"],
      ["go", "response, _ := «http.Get(url)»\nbody, _ := io.ReadAll(response.Body)"],
      ["cs", "var stream = «File.OpenRead(path)»;\nShow(stream.ReadByte());"],
      ["js", "function touch(path) {\n  const fd = «fs.openSync(path, 'w')»;\n  fs.writeSync(fd, 'x');\n}"],
      ["rb", "def load(path)\n  file = «File.open(path)»\n  file.read\nend"],
    ],
    accepted: [
      ["py", "def load(path):\n    with open(path) as file:\n        return file.read()"],
      ["py", "def log_file(path):\n    file = open(path, 'a')\n    file.write('start')\n    return file"],
      ["java", "try (FileReader reader = new FileReader(path)) { show(reader.read()); }"],
      ["go", "file, _ := os.Open(path)\ndefer file.Close()"],
      ["cs", "using var stream = File.OpenRead(path);\nShow(stream.ReadByte());"],
    ],
  },
  "missing-await": {
    reported: [
      [
        "js",
        "async function save() { await store(); }\nasync function submit() {\n  «save()»;\n  done();\n}",
        "await save()",
      ],
      ["ts", "const isAllowed = async () => await lookUp();\nif («isAllowed()») open();"],
      ["js", "async function saveAll(rows) {\n  «rows.forEach(async (row) => {»\n    await store(row);\n  });\n}"],
      [
        "py",
        "class Job:\n    async def save(self):\n        await store()\n    async def run(self):\n        «self.save()»",
        "await self.save()",
      ],
      [
        "cs",
        "class Job {\n  async Task Save() { await Store(); }\n  async Task Run() { «Save()»; }\n}",
        "await Save()",
      ],
      [
        "js",
        "async function connect() { link = await dial(); }\nasync function send(text) {\n  «connect()»;\n  link.write(text);\n}",
        "await connect()",
      ],
    ],
    accepted: [
      ["js", "async function main() { await work(); }\nmain();"],
      ["js", "async function save() { await store(); }\nasync function submit() { void save(); }"],
      ["py", "async def save():\n    await store()\ndef run(save):\n    save()"],
      [
        "js",
        "async function reload() { rows.value = await list(); }\nasync function remove(id) {\n  await erase(id);\n  reload();\n}",
      ],
    ],
  },
  stub: {
    reported: [
      ["js", "function «refund»(order) {\n  // TODO: implement\n}"],
      ["py", "def «refund»(order):\n    raise NotImplementedError"],
      ["py", "def «refund»(order):\n    pass  # TODO"],
      [
        "java",
        "class Shop {\n  Receipt «refund»() {\n    // TODO Auto-generated method stub\n    return null;\n  }\n}",
      ],
      ["go", 'func «refund»() {\n\tpanic("not implemented")\n}'],
      ["cs", "class Shop { void «Refund»() => throw new NotImplementedException(); }"],
      ["rb", "def «refund»\n  # TODO\nend"],
    ],
    accepted: [
      ["py", "class Shape:\n    def area(self):\n        raise NotImplementedError"],
      ["js", "function ignore() {}"],
      ["js", 'function notImplemented() {\n  throw new Error("Not implemented.");\n}'],
    ],
  },
};
