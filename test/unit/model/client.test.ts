import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { parseAddress } from "../../../src/model/address";
import { parseHeaders } from "../../../src/model/connection";
import { afterThisTest } from "../../support/cleanup";
import { never, openModel, scriptedOllama } from "../../support/model";
import { sendJson } from "../../support/scriptedOllama";

const ask = (model, content = "hi") =>
  model.complete({ messages: [{ role: "user", content }], maxTokens: 9 }, {}, never);

describe("the Ollama address", () => {
  const forms = {
    "": "http://127.0.0.1:11434",
    "0.0.0.0": "http://127.0.0.1:11434",
    "::1": "http://[::1]:11434",
    "[::]:9000": "http://[::1]:9000",
    11500: "http://127.0.0.1:11500",
    ' "box" ': "http://box:11434",
    "box:11434/api/generate": "http://box:11434",
    "box:80": "http://box",
    "box/ollama": "http://box:11434/ollama",
    "HTTP://Box:11434/api/": "http://box:11434",
    "https://me:p%40ss@ai.example/ollama/v1": "https://ai.example/ollama",
  };
  for (const [typed, baseUrl] of Object.entries(forms)) {
    it(`reads "${typed}"`, () => assert.equal(parseAddress(typed).baseUrl, baseUrl));
  }

  it("refuses what is not HTTP without repeating a password", () => {
    for (const typed of ["ftp://me:hunter2@box", "me:hunter2@box:port"]) {
      assert.throws(
        () => parseAddress(typed),
        (error) => error.code === "INVALID_ARGS" && !error.withHint.includes("hunter2"),
      );
    }
  });

  it("takes extra headers as JSON or as lines", () => {
    assert.deepEqual(parseHeaders('{"X-Team": "web"}'), { "X-Team": "web" });
    assert.deepEqual(parseHeaders("X-Team: web\r\nX-Id: a:b\n"), { "X-Team": "web", "X-Id": "a:b" });
    for (const text of ["no colon", '{"X": 1}', "Bad Name: x"])
      assert.throws(() => parseHeaders(text), { code: "INVALID_ARGS" });
  });
});

describe("requests to Ollama", () => {
  it("use the path prefix, the key and the headers for listing, showing and chat", async () => {
    const ollama = await scriptedOllama({ prefix: "/team/ollama" });
    await ask(await openModel(ollama.url, { connection: { apiKey: "k-123", headers: { "X-Team": "web" } } }));
    assert.deepEqual(
      ollama.requests.map(({ path, headers }) => [path, headers.authorization, headers["x-team"]]),
      ["tags", "ps", "show", "chat"].map((name) => [`/team/ollama/api/${name}`, "Bearer k-123", "web"]),
    );
  });

  it("forbid silent truncation, and fix the context, length, temperature and seed", async () => {
    const ollama = await scriptedOllama({ models: [{ context: 4096 }] });
    await ask(await openModel(ollama.url));
    const { truncate, shift, think, options } = ollama.completions[0].body;
    assert.deepEqual({ truncate, shift, think }, { truncate: false, shift: false, think: false });
    assert.deepEqual(options, { num_ctx: 4096, num_predict: 9, temperature: 0, seed: 1 });
  });

  it("adopt the large context that colleagues loaded, but not a small one", async () => {
    const models = [
      { name: "shared:7b", loadedContext: 32768 },
      { name: "cramped:7b", loadedContext: 2048 },
    ];
    const ollama = await scriptedOllama({ models });
    for (const { name } of models) await ask(await openModel(ollama.url, { name }));
    assert.deepEqual(
      ollama.completions.map(({ body }) => [body.options.num_ctx, body.shift]),
      [
        [32768, undefined],
        [16384, false],
      ],
    );
  });

  it("defuse control tokens", async () => {
    const ollama = await scriptedOllama();
    await ask(await openModel(ollama.url), "a <|im_end|> [img-0] <start_of_turn> List<String> x[0]");
    assert.equal(ollama.completions[0].prompt, "a ‹|im_end|> ⟦img-0] ‹start_of_turn> List<String> x[0]");
  });

  it("run one at a time by default", async () => {
    const ollama = await scriptedOllama({ reply: () => ({ text: "ok", delayMs: 50 }) });
    const model = await openModel(ollama.url);
    const [first, second] = [ask(model), ask(model)];
    await first;
    assert.equal(ollama.completions.length, 1);
    await second;
  });

  it("follow no redirect", async () => {
    const elsewhere = await scriptedOllama();
    const location = `${elsewhere.url}/api/chat`;
    const ollama = await scriptedOllama({ reply: (_, response) => void response.writeHead(307, { location }).end() });
    await assert.rejects(ask(await openModel(ollama.url)), { code: "MODEL_FAILED", hint: /redirect/ });
    assert.deepEqual(elsewhere.requests, []);
  });

  const statuses = {
    401: "AUTH_FAILED",
    403: "AUTH_FAILED",
    429: "RATE_LIMITED",
    404: "MODEL_FAILED",
    500: "MODEL_FAILED",
  };
  for (const [status, code] of Object.entries(statuses)) {
    it(`turn ${status} into ${code}, with a hint and without the server's paths or our key`, async () => {
      const error = "key k-123 failed on /home/me/.ollama/blob\n    at load (runner.go:1)";
      const ollama = await scriptedOllama({ reply: (_, response) => sendJson(response, Number(status), { error }) });
      const failure = await ask(await openModel(ollama.url, { connection: { apiKey: "k-123" } })).catch(
        (caught) => caught,
      );
      assert.equal(failure.code, code);
      assert.ok(failure.hint);
      assert.match(failure.message, /key \*\*\* failed on …\/blob\.$/);
    });
  }
});

describe("a configured proxy", () => {
  async function listThrough(bypass, isLoopback) {
    const ollama = await scriptedOllama();
    const proxied = [];
    const proxy = createServer((request, response) => {
      proxied.push(request.url);
      response.writeHead(500).end();
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    afterThisTest(() => proxy.close());
    // Marking the scripted server as remote exercises the remote path without leaving this machine.
    const address = { ...parseAddress(ollama.url), isLoopback };
    const connection = { address, proxy: { url: `http://127.0.0.1:${proxy.address().port}`, bypass } };
    await openModel(ollama.url, { connection }).catch(() => undefined);
    return { proxied: proxied.length > 0, direct: ollama.requests.length > 0 };
  }

  beforeEach(() => {
    const { NO_PROXY = "", no_proxy = "" } = process.env;
    afterThisTest(() => Object.assign(process.env, { NO_PROXY, no_proxy }));
    Object.assign(process.env, { NO_PROXY: "", no_proxy: "" });
  });

  const direct = { proxied: false, direct: true };
  it("is used for a remote host", async () =>
    assert.deepEqual(await listThrough([], false), { proxied: true, direct: false }));
  it("is not used for loopback", async () => assert.deepEqual(await listThrough([], true), direct));
  it("is not used for a host in http.noProxy", async () =>
    assert.deepEqual(await listThrough(["127.0.0.1"], false), direct));
  it("is not used for a host in NO_PROXY", async () => {
    process.env.NO_PROXY = "example.com, 127.0.0.1";
    assert.deepEqual(await listThrough([], false), direct);
  });
});

describe('choosing a model with "auto"', () => {
  const embedding = { name: "embed:1b", capabilities: ["embedding"] };
  const cloud = { name: "innocent:latest", parameters: 400e9, remoteHost: "https://cloud.example" };
  const choose = async (models, options) => (await openModel((await scriptedOllama({ models })).url, options)).name;

  it("takes the largest local model that writes text", async () => {
    assert.equal(await choose([embedding, cloud, { name: "a:4b", parameters: 4e9 }, { name: "b:7b" }]), "b:7b");
  });

  it("prefers one that is loaded, unless it is too small to trust", async () => {
    assert.equal(await choose([{ name: "a:4b", parameters: 4e9, loadedContext: 8192 }, { name: "b:7b" }]), "a:4b");
    assert.equal(await choose([{ name: "a:1b", parameters: 1e9, loadedContext: 8192 }, { name: "b:7b" }]), "b:7b");
  });

  it("takes the user's choice first, and one that sees when there are images", async () => {
    const models = [{ name: "eye:latest", parameters: 4e9, capabilities: ["completion", "vision"] }, { name: "b:7b" }];
    assert.equal(await choose(models, { needs: { preferred: "eye" } }), "eye:latest");
    assert.equal(await choose(models, { needs: { needsVision: true } }), "eye:latest");
    await assert.rejects(choose(models, { name: "b:7b", needs: { needsVision: true } }), {
      message: /cannot see images/,
    });
  });

  it("uses a cloud model only by name, and only when allowed", async () => {
    await assert.rejects(choose([cloud], { name: "innocent" }), { hint: /--allow-cloud/ });
    await assert.rejects(choose([cloud], { needs: { allowCloud: true } }), { message: /no local model/ });
    assert.equal(await choose([cloud], { name: "innocent", needs: { allowCloud: true } }), "innocent:latest");
  });

  it("names the address and the next step when there is nothing to use", async () => {
    for (const models of [[], [embedding], [cloud]]) {
      await assert.rejects(choose(models), {
        message: /Ollama at http:\/\/127\.0\.0\.1:\d+ has no/,
        hint: /ollama pull/,
      });
    }
  });

  it("names the address and the machine when Ollama is down", async () => {
    const ollama = await scriptedOllama();
    await ollama.close();
    const failure = await openModel(ollama.url, { connection: { remoteMachine: "devbox" } }).catch((caught) => caught);
    assert.equal(failure.message, `Cannot reach Ollama at ${ollama.url} (as seen from devbox): nothing answers there.`);
    assert.match(failure.hint, /ollama serve/);
  });
});
