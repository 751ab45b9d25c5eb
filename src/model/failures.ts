import type { Response } from "undici";
import type { Advice } from "../core/advice";
import { AssayError } from "../core/errors";
import { scrubErrorText } from "../core/scrub";
import { type Connection, connectionSecrets, describeServer } from "./connection";

/** The prompt does not fit the model's context. Smaller parts will. */
export class ContextOverflowError extends AssayError {
  constructor() {
    super("MODEL_FAILED", "The text does not fit the model's context.", "Raise assay.contextTokens, or send less.", {
      step: "changeSetting",
      setting: "contextTokens",
    });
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
    super("MODEL_FAILED", `${modelName} ${problem}.`, "Try again, or choose a stronger model.", SELECT_MODEL);
  }
}

const GATEWAY_STATUSES = new Set([408, 502, 504, 522, 524]);
const DROPPED_SOCKET_CODES = new Set(["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"]);
const UNTRUSTED_CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;
const SYSTEM_CODES_IN_WORDS: Record<string, string> = {
  ECONNREFUSED: "nothing answers there",
  ECONNRESET: "the connection was cut",
  EPIPE: "the connection was cut",
  ENOTFOUND: "no host has that name",
  EAI_AGAIN: "its name could not be looked up",
  EHOSTUNREACH: "the network has no way to it",
  ENETUNREACH: "the network has no way to it",
  ETIMEDOUT: "it did not answer in time",
  UND_ERR_CONNECT_TIMEOUT: "it did not answer in time",
  ERR_SSL_WRONG_VERSION_NUMBER: "it does not speak HTTPS",
  ERR_SSL_PACKET_LENGTH_TOO_LONG: "it does not speak HTTPS",
};

const SET_ADDRESS: Advice = { step: "setAddress" };
const SELECT_MODEL: Advice = { step: "selectModel" };
const NOT_OLLAMA_ADVICE = [
  "Check the address, and whether a proxy or a sign-in page stands in front of Ollama.",
  SET_ADDRESS,
];

export async function explainResponse(response: Response, connection: Connection): Promise<AssayError> {
  const { status } = response;
  const server = describeServer(connection);
  const detail = scrubErrorText(errorField(await response.text()), connectionSecrets(connection));
  const answered = `${server} answered ${status}${detail ? `: ${detail}` : ""}`.replace(/[.!?]?$/, ".");

  if (status === 401 || status === 403) return new AssayError("AUTH_FAILED", answered, { step: "setApiKey" });
  if (status === 429) return new AssayError("RATE_LIMITED", answered, "Wait a little, then try again.");
  if (GATEWAY_STATUSES.has(status)) {
    const product = scrubErrorText(response.headers.get("server") ?? "");
    return new GatewayError(connection, `a gateway${product ? ` (${product})` : ""} answered ${status}`);
  }
  // Wording differs between Ollama's versions, but every one of them names the context.
  if (status === 413 || (status === 400 && /context/i.test(detail))) return new ContextOverflowError();
  if (response.ok) {
    return new AssayError(
      "MODEL_FAILED",
      `${server} answered with a web page, not Ollama's API.`,
      ...NOT_OLLAMA_ADVICE,
    );
  }
  return new AssayError("MODEL_FAILED", answered, ...adviceForStatus(status, detail !== ""));
}

export function explainTransportError(error: unknown, connection: Connection, hasAnswered: boolean): AssayError {
  if (error instanceof AssayError) return error;
  const server = describeServer(connection);
  const cause = (error instanceof Error && error.cause ? error.cause : error) as { code?: string; message?: string };
  const code = String(cause.code ?? "");
  const detail =
    SYSTEM_CODES_IN_WORDS[code] ?? (scrubErrorText(cause.message ?? "", connectionSecrets(connection)) || code);

  if (error instanceof SyntaxError) {
    return new AssayError("MODEL_FAILED", `${server} did not answer in Ollama's format.`, ...NOT_OLLAMA_ADVICE);
  }
  if (hasAnswered) {
    const message = `The reply from ${server} broke off before it was complete (${detail}).`;
    return new AssayError("MODEL_FAILED", message, "Try again. If it repeats, see Ollama's log or try another model.");
  }
  if (DROPPED_SOCKET_CODES.has(code)) return new GatewayError(connection, "a gateway or the server hung up");
  return new AssayError("MODEL_FAILED", `Cannot reach ${server}: ${detail}.`, ...adviceForSilence(code, connection));
}

function adviceForSilence(code: string, { address }: Connection): Advice[] {
  if (UNTRUSTED_CERTIFICATE.test(code)) {
    return ["Add the server's certificate authority to the system's store, or name it in NODE_EXTRA_CA_CERTS."];
  }
  if (address.isLoopback && code === "ECONNREFUSED") return [{ step: "startOllama" }];
  return ["Check that Ollama runs there.", SET_ADDRESS];
}

function adviceForStatus(status: number, isFromOllama: boolean): Advice[] {
  if (status < 400) {
    return ["Assay follows no redirect, so that code goes only where you chose. Set the final address.", SET_ADDRESS];
  }
  if (!isFromOllama) return NOT_OLLAMA_ADVICE;
  if (status === 404) return [{ step: "pullModel" }, "Or choose an installed one.", SELECT_MODEL];
  if (status === 503) {
    const hint = "The server's queue is full. Try again shortly, or lower assay.concurrency.";
    return [hint, { step: "changeSetting", setting: "concurrency" }];
  }
  if (status >= 500) return ["If memory ran out, choose a smaller model or lower assay.contextTokens.", SELECT_MODEL];
  return ["Choose a model that supports this request, or update Ollama.", SELECT_MODEL];
}

function errorField(body: string): string {
  try {
    const { error } = JSON.parse(body) as { error?: string | { message?: string } };
    return String((typeof error === "object" ? error.message : error) ?? "");
  } catch {
    return "";
  }
}
