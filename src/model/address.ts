import { isIPv6 } from "node:net";
import { unescape } from "node:querystring";
import { AssayError } from "../core/errors";

export interface OllamaAddress {
  /** Scheme, host, port and any path prefix. Holds no credentials, so it can be shown. */
  baseUrl: string;
  origin: string;
  isLoopback: boolean;
  /** From `user:password@` in the address. */
  basicCredentials?: string;
}

const DEFAULT_PORT = "11434";
const WILDCARD_HOSTS: Record<string, string> = { "0.0.0.0": "127.0.0.1", "[::]": "[::1]" };

/** Accepts an address in any form that people give to `OLLAMA_HOST`. Empty means this machine. */
export function parseAddress(typed: string): OllamaAddress {
  const url = toUrl(typed.trim().replace(/^(["'])(.*)\1$/, "$2"));
  url.hostname = WILDCARD_HOSTS[url.hostname] ?? url.hostname;
  const prefix = url.pathname
    .replace(/\/+$/, "")
    .replace(/\/(v1(\/chat\/completions)?|api(\/(chat|generate|tags))?)$/, "");
  return {
    baseUrl: url.origin + prefix,
    origin: url.origin,
    isLoopback: /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname),
    basicCredentials: url.username ? unescape(`${url.username}:${url.password}`) : undefined,
  };
}

function toUrl(text: string): URL {
  const candidate = text.includes("://") ? text : `http://${withHostAndPort(text)}`;
  const url = URL.parse(candidate);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  // The text is left out of the message because it may hold a password.
  throw new AssayError(
    "INVALID_ARGS",
    "The Ollama address is not a valid HTTP address.",
    "Write it like 127.0.0.1:11434 or https://ollama.example.com.",
    { step: "setAddress" },
  );
}

function withHostAndPort(text: string): string {
  if (/^:?\d*$/.test(text)) return `127.0.0.1:${text.replace(":", "") || DEFAULT_PORT}`;
  if (isIPv6(text)) return `[${text}]:${DEFAULT_PORT}`;
  return text.replace(/^[^/]*/, (host) => (/:\d+$/.test(host) ? host : `${host}:${DEFAULT_PORT}`));
}
