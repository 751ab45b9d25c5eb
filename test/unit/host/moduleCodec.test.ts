import assert from "node:assert/strict";
import fc from "fast-check";
import { LimitError } from "../../../src/core/tooMuch";
import { decodeModule, encodeModule } from "../../../src/host/moduleCodec";
import { parse } from "../../../src/host/workers/parser";
import { FRONT_ENDS } from "../../../src/languages";
import type { Module } from "../../../src/languages/ir";

const asJson = (value) => JSON.parse(JSON.stringify(value));
const roundTrip = (value): any => decodeModule(encodeModule(value));
const moduleWith = (body) => ({ body, imports: [], provides: [], wildcards: [] }) as Module;
const definitionWith = (body) => ({ name: "f", parameters: [], body, locals: [], start: 0, end: 9 });

describe("a module as bytes", () => {
  it("reads back as it was lowered, with functions inside functions and classes", async () => {
    const text = "class A { b(c = () => 1.5) { return function () { return `é${c}` + -7; }; } }";
    const module = FRONT_ENDS.javascript.lower((await parse("javascript", text)).root, "a.js");
    assert.deepEqual(roundTrip(module), asJson(module));
  });

  it("keeps any plain data, so the intermediate form can gain fields", () => {
    const field = fc.constantFrom("kind", "body", "locals", "value", "start");
    const constant = fc.oneof(fc.integer(), fc.double(), fc.boolean(), fc.string({ unit: "binary" }));
    const edge = fc.constantFrom(null, "\ud800", 2 ** 28 - 1, 2 ** 28, 2 ** 32, "1", 1);
    const { data } = fc.letrec((tie) => ({
      data: fc.oneof(
        { maxDepth: 4 },
        constant,
        edge,
        fc.array(tie("data"), { maxLength: 4 }),
        fc.dictionary(field, fc.option(tie("data"), { nil: undefined })),
      ),
    }));
    const readsBack = (value) => assert.deepEqual(roundTrip(moduleWith([value])), asJson(moduleWith([value])));
    fc.assert(fc.property(data, readsBack), { seed: 1, numRuns: 500 });
  });

  it("decodes a function's body only when it is read, and only once", () => {
    const bytes = encodeModule(moduleWith([definitionWith([{ kind: "break" }]), definitionWith([{ start: 30 }])]));
    const [read, unread] = decodeModule(bytes).body as any[];
    const { body } = read;
    bytes.fill(0);
    assert.equal(read.body, body);
    assert.deepEqual([body, unread.name, unread.end], [[{ kind: "break" }], "f", 9]);
    assert.notDeepEqual(unread.body, [{ start: 30 }]);
  });

  it("holds a large module, in a buffer of its own", () => {
    const module = moduleWith([definitionWith(Array.from({ length: 50_000 }, (_, start) => ({ start })))]);
    const bytes = encodeModule(module);
    assert.equal(bytes.buffer.byteLength, bytes.length);
    assert.deepEqual(decodeModule(bytes), module);
  });

  it("gives up on a module that shared nodes make endless", () => {
    let node: unknown = Array(1000).fill(2 ** 27);
    for (let level = 0; level < 60; level++) node = [node, node];
    assert.throws(() => encodeModule(moduleWith([node])), LimitError);
  });
});
