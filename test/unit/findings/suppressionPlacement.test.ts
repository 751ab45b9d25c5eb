import assert from "node:assert/strict";
import { placeCommentJob } from "../../../src/host/commentJob";
import { suppressionComment } from "../../../src/findings/suppressionComment";
import { assayWith } from "../../support/runner";

/** The finding is on the line with `HERE`. */
function place(path, text, more = {}): Promise<any> {
  const line = text.split("\n").findIndex((code) => code.includes("HERE")) + 1;
  const extension = path.endsWith(".ipynb") ? ".py" : undefined;
  return placeCommentJob({ path, text, extension, line, rule: "xss", reason: "safe", ...more });
}

describe("placing a suppression comment", () => {
  // The line with § is the comment.
  const written = [
    ["a.ts", "function f() {\n  // §\n  run(HERE)\n}"],
    ["a.ts", "// Why this is so.\n// §\nrun(HERE)"],
    ["a.ts", "// Why this is so.\n// §\n// eslint-disable-next-line no-eval\n// @ts-expect-error\nrun(HERE)"],
    ["a.ts", "// §\n/* istanbul ignore next -- a reason\n   that goes on */\nrun(`\nHERE`)"],
    ["a.jsx", "<div>\n  {/* § */}\n  {/* eslint-disable-next-line */}\n  <p html={HERE} />\n</div>"],
    ["a.jsx", "x = (\n  // §\n  <p html={HERE} />\n)"],
    ["a.py", "#!/usr/bin/python\n# coding: utf-8\n# §\n# pylint: disable-next=all\nrun(HERE)"],
    ["a.py", "if a:\n    # §\n    # nosemgrep: other\n    run(HERE)"],
    ["a.go", "package a\n\n// §\n//go:embed a.txt\nvar HERE string\n"],
    ["A.cs", 'class A {\n  // §\n  string a = @"one\nHERE";\n}'],
    ["a.rs", 'fn f() {\n  // §\n  run(r#"one\nHERE"#);\n}'],
    ["a.php", "<p>\n<?php /* § */ ?>\n  <?= HERE ?>"],
    ["a.php", "<?php f() ?>\n<?php /* § */ ?>\n<?= HERE ?>"],
    ["tool", "#!/usr/bin/env node\n// §\nrun(HERE)"],
    ["a.ipynb", "%pip install a\n# §\nrun('''\nHERE''')"],
    ["a.yml", "a:\n  # §\n  b: | \n    HERE"],
    ["Dockerfile", "# syntax=docker/dockerfile:1\n# §\nENV A=1 \\\n    B=HERE"],
    ["Dockerfile.dev", "FROM a\n# §\nRUN <<run.sh\necho HERE\nrun.sh\n"],
    [".env.local", 'A=it\'s\n# §\nB="one\nHERE"'],
    ["a.properties", "a=it's\n# §\nb=one,\\\n  HERE"],
    ["php.ini", "[a]\n; §\nb = HERE"],
    ["a.ini", "# Settings\n\n# §\nb = HERE"],
    ["nginx.conf", "server {\n  # §\n  add_header A 'one\n    HERE';\n}"],
    ["a.sql", "-- It's a seed.\n\n-- §\nINSERT INTO a VALUES ('it''s\nHERE');"],
    ["a.tf", 'a = "${f("b")}"\n# §\nb = <<-END\n  HERE\n  END\n'],
    ["A.kt", '// §\nval a = """\nHERE"""'],
    ["a.c", "// §\n#define A \\\n  HERE"],
    ["a.lua", "-- §\na = [==[\n]]\nHERE]==]"],
    ["a.vue", '<template>\n  <!-- § -->\n  <!-- eslint-disable-next-line -->\n  <p\n    v-html="HERE" />\n</template>'],
    ["a.svelte", "<script>\n  const a = '{';\n</script>\n<!-- § -->\n<p on:click={() => a > b}\n  title={HERE}></p>"],
    ["a.svelte", "{#if a}\n  <!-- § -->\n  {@html HERE}\n{/if}"],
    ["a.html", "<script>\n  {% if a %}\n  // §\n  var a = {{ HERE|safe }};\n  {% endif %}\n</script>"],
    ["a.html", "<!-- § -->\n{{ f(a,\n  HERE)|safe }}"],
    ["a.html.j2", "{% extends 'b' %}\n{% block body %}\n  {# § #}\n  {{ HERE|safe }}\n{% endblock %}"],
    ["a.hbs", "<p>\n{{! § }}\n{{{HERE}}}</p>"],
    ["a.ejs", "<p>\n<%# § %>\n<%- HERE %></p>"],
    ["a.html.erb", "<%# § %>\n<a\n  href='<%== HERE %>'>"],
    ["a.html.erb", "<%\n  a = 1\n  # §\n  HERE\n%>"],
    ["a.blade.php", "{{-- § --}}\n@include('a', [\n  'b' => HERE,\n])"],
    ["a.blade.php", "@php\n  // §\n  HERE();\n@endphp"],
    ["a.gohtml", "<p>\n{{/* § */}}\n{{ .HERE }}</p>"],
    ["a.jsp", "<p>\n<%-- § --%>\n<%= HERE %></p>"],
    ["a.ftl", "<#if (a > 1)>\n<#-- § -->\n<p>${HERE?no_esc}</p>\n</#if>"],
    ["a.pug", "div\n  //- §\n  p!= HERE"],
    ["a.pug", "//- §\nscript.\n  var a = !{HERE}"],
  ];
  for (const [path, marked] of written) {
    it(`writes ${JSON.stringify(marked)} in ${path}`, async () => {
      const lines = marked.split("\n");
      const index = lines.findIndex((line) => line.includes("§"));
      const expected = { line: index + 1, comment: lines[index].replace("§", "assay-ignore xss: safe") };
      assert.deepEqual(await place(path, lines.toSpliced(index, 1).join("\n")), expected);
    });
  }

  const refused: [string, string, RegExp, object?][] = [
    ["a.json", '{"a": "HERE"}', /kind of file/],
    ["a.md", "HERE", /kind of file/],
    ["a.pl", "HERE", /kind of file/],
    ["nginx.conf.j2", "a {{ HERE }};", /kind of file/],
    ["a.js", "const a = `open\nrun(HERE)", /cannot parse/],
    ["a.yaml", "a: [\nb: HERE", /cannot parse/],
    ["a.ipynb", "%%writefile a.txt\nHERE", /cannot parse/],
    ["Dockerfile", "# escape=`\nRUN a `\n  HERE", /cannot parse/],
    ["a.js", "first(); // eslint-disable-next-line\nrun(HERE)", /could change/],
    ["a.sh", "#!/bin/sh HERE", /could change/],
    ["a.py", "run(HERE)", /could change/, { reason: "encoding: is done above" }],
    ["a.py", "run(HERE)", /could change/, { reason: "see # nosec" }],
    ["a.jsx", "<p>one\n  two {HERE}</p>", /could change/],
    ["a.php", "<?php namespace A; HERE();", /could change/],
    ["a.sql", "INSERT INTO a VALUES ('it\\'s\nHERE');", /could change/],
    ["a.html", "{% blocktrans %}\n{{ HERE|safe }}\n{% endblocktrans %}", /could change/],
    ["a.html", "{% block title %}\n{{ HERE|safe }}\n{% endblock %}", /could change/],
    ["a.html", "<script>\nf()\n{{- HERE|safe }}\n</script>", /could change/],
    ["a.html.j2", "<b>a</b>\n{{- HERE|safe }}", /could change/],
    ["a.html", "<p style='white-space: pre-wrap'>\n{{ HERE|safe }}</p>", /could change/],
    ["a.html", "---\ntitle: HERE\n---\n<p></p>", /could change/],
    ["a.vue", "<template lang='pug'>\np(v-html='HERE')\n</template>", /could change/],
    ["a.ejs", "<p></p><%\n  a();\n  HERE();\n%>", /could change/],
    ["a.pug", "p\n  | one\n  | !{HERE}", /could change/],
    ["a.yaml", "run: |\n  one\n  HERE", /another finding/, { otherLines: [2, 3] }],
  ];
  for (const [path, text, why, more] of refused) {
    it(`refuses ${JSON.stringify(text)} in ${path}`, async () =>
      assert.match((await place(path, text, more)).refusal, why));
  }

  it("keeps the reason inside the comment, where nothing runs it", () => {
    const reason = "a --> b\nc */ {{ d }} C:\\users me@example.com \\";
    const expected = "<!-- assay-ignore xss: a - - > b c * / { { d } } C:\\ users me@example.com -->";
    assert.equal(suppressionComment(["<!--", "-->"], "xss", reason), expected);
  });

  it("is a call for users only, whose comment takes that finding out of a scan", async () => {
    const { call, report } = await assayWith();
    const lines = ["import hashlib", "a = b + \\", "    hashlib.md5(secret)", "c = hashlib.md5(password + salt)"];
    const scan = async () =>
      (await report("pentest_scan", { model: "none", code: lines.join("\n"), filename: "a.py" })).findings;
    const { rule } = (await scan()).find(({ location }) => location.line === 3);
    const args = { code: lines.join("\n"), filename: "a.py", rule, reason: "a cache key", line: 3 };
    assert.equal((await call("comment_place", args)).ok, false);
    const { data }: any = await call("comment_place", args, { caller: "user" });
    lines.splice(data.placement.line - 1, 0, data.placement.comment);
    assert.deepEqual(
      (await scan()).map(({ location }) => location.line),
      [5],
    );
  });
});
