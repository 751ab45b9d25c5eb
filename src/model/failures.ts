import type { Response } from "undici";
import { AssayError } from "../core/errors";
import { scrubErrorText } from "../core/scrub";
import { type Connection, connectionSecrets, describeServer } from "./connection";

/** The prompt does not fit the model's context. Smaller parts will. */
export class ContextOverflowError extends AssayError {
  constructor() {
    super("MODEL_FAILED", "The text does not fit the model's context.", "Raise assay.contextTokens, or send less.");
  }
}

/** Something in front of Ollama gave up on a silent request. A smaller part gets its first token sooner. */
export class GatewayError extends AssayError {
  constructor(connection: Connection, what: string) {
    super(
      "MODEL_FAILED",
      `The request to ${describeServer(connection)} was cut before the model answered: ${what}.`,
      "Raise the read timeout of the gateway or proxy in front of Ollama, and check that Ollama is still running.",
    );
  }
}

/** The server did its part, and the model's reply was of no use. */
export class BadReplyError extends AssayError {
  constructor(modelName: string, problem: string) {
    super("MODEL_FAILED", `${modelName} ${problem}.`, "Try again, or choose a stronger model.");
  }
}

const GATEWAY_STATUSES = new Set([408, 502, 504, 522, 524]);
const DROPPED_SOCKET_CODES = new Set(["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"]);
const NOT_OLLAMA_HINT = "Check the address, and whether a proxy or a sign-in page stands in front of Ollama.";

export async function explainResponse(response: Response, connection: Connection): Promise<AssayError> {
  const { status } = response;
  const server = describeServer(connection);
  const detail = scrubErrorText(errorField(await response.text()), connectionSecrets(connection));
  const answered = `${server} answered ${status}${detail ? `: ${detail}` : "."}`;

  if (status === 401 || status === 403) {
    const hint = "Run “Assay: Set API Key” (OLLAMA_API_KEY in the terminal). A cloud model needs `ollama signin`.";
    return new AssayError("AUTH_FAILED", answered, hint);
  }
  if (status === 429) return new AssayError("RATE_LIMITED", answered, "Wait a little, then try again.");
  if (GATEWAY_STATUSES.has(status)) {
    const product = scrubErrorText(response.headers.get("server") ?? "");
    return new GatewayError(connection, `a gateway${product ? ` (${product})` : ""} answered ${status}`);
  }
  // Wording differs between Ollama's versions, but every one of them names the context.
  if (status === 413 || (status === 400 && /context/i.test(detail))) return new ContextOverflowError();
  if (response.ok) {
    return new AssayError("MODEL_FAILED", `${server} answered with a web page, not Ollama's API.`, NOT_OLLAMA_HINT);
  }
  return new AssayError("MODEL_FAILED", answered, hintForStatus(status, detail !== ""));
}

export function explainTransportError(error: unknown, connection: Connection, hasAnswered: boolean): AssayError {
  if (error instanceof AssayError) return error;
  const server = describeServer(connection);
  const cause = (error instanceof Error && error.cause ? error.cause : error) as { code?: string; message?: string };
  const code = String(cause.code ?? "");
  const detail = scrubErrorText(cause.message ?? "", connectionSecrets(connection));

  if (error instanceof SyntaxError) {
    return new AssayError("MODEL_FAILED", `${server} did not answer in Ollama's format.`, NOT_OLLAMA_HINT);
  }
  if (hasAnswered) {
    const message = `The reply from ${server} broke off before it was complete (${detail}).`;
    return new AssayError("MODEL_FAILED", message, "Try again. If it repeats, see Ollama's log or try another model.");
  }
  if (DROPPED_SOCKET_CODES.has(code)) return new GatewayError(connection, "a gateway or the server hung up");
  const hint = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)
    ? "Add the server's certificate authority to the system's store, or name it in NODE_EXTRA_CA_CERTS."
    : "Start it with `ollama serve` (get it from ollama.com), or correct assay.ollamaUrl, --host or OLLAMA_HOST.";
  return new AssayError("MODEL_FAILED", `Cannot reach ${server}: ${code || detail}.`, hint);
}

function hintForStatus(status: number, isFromOllama: boolean): string {
  if (status < 400) return "Assay follows no redirect, so that code goes only where you chose. Set the final address.";
  if (!isFromOllama) return NOT_OLLAMA_HINT;
  if (status === 404) return "Get the model with `ollama pull`, or choose an installed one.";
  if (status === 503) return "The server's queue is full. Try again shortly, or lower assay.concurrency.";
  if (status >= 500) return "If memory ran out, choose a smaller model or lower assay.contextTokens.";
  return "Choose a model that supports this request, or update Ollama.";
}

function errorField(body: string): string {
  try {
    const { error } = JSON.parse(body) as { error?: string | { message?: string } };
    return String((typeof error === "object" ? error.message : error) ?? "");
  } catch {
    return "";
  }
}
