// The ways in which frameworks set a cookie, and where each takes its flags.
import type { SyntaxNode } from "../../languages/syntax";
import { callOf, entryOf, isOpenEnded, keyOf, literalText, memberOf } from "./code/expressions";
import { comesFrom, PARAMETER } from "./code/origins";
import { refuse } from "./refusal";
import { onlyCallAt, onlyNodeAt, type Site } from "./site";

export type Flag = "secure" | "httpOnly";

export interface Cookie {
  node: SyntaxNode;
  /** It names a session that the server keeps, so a page's scripts have no use for it. */
  isSessionId: boolean;
  isWithheldBehindProxy?: boolean;
  place:
    | { value: SyntaxNode }
    | { keywords: SyntaxNode[] }
    | { options: SyntaxNode; under: string[] }
    | { optionsAfter: SyntaxNode };
}

const SESSION_NAME = /(^|[^a-z])(j?session|sess|sid)([_.-]?id)?$/i;
const FOR_SCRIPTS = /[cx]srf|^(has|is)[^a-z]/i;
const SESSION_MIDDLEWARE = "{express-session,cookie-session}";
const SCRIPT_RESPONSE = `{${PARAMETER}.{res,resp,response,reply},express.Response,fastify.FastifyReply}{,.status,.code}`;
const PYTHON_RESPONSE = "{flask,quart,werkzeug,django,starlette,fastapi,aiohttp}.**";
/** Flask and Django take `secure` and `httponly` by position after this many arguments. */
const ARGUMENTS_BEFORE_FLAGS = 6;

export function cookieAt(site: Site, flag: Flag): Cookie | undefined {
  if (site.file.language === "java") return servletCookie(site, flag);
  if (site.file.language === "python") return pythonResponseCookie(site) ?? pythonSetting(site, flag);
  return scriptResponseCookie(site) ?? sessionMiddleware(site);
}

function scriptResponseCookie(site: Site): Cookie | undefined {
  const call = onlyCallAt(site, ({ name }) => /^(cookie|setCookie)$/.test(name.text));
  const [name, value, options] = call?.args ?? [];
  if (!call || !value || call.args.some(isOpenEnded) || !comesFrom(site.file, call.receiver, SCRIPT_RESPONSE)) {
    return undefined;
  }
  const place = options ? { options, under: [] } : { optionsAfter: value };
  return { node: call.node, isSessionId: namesSession(site, name), place };
}

function sessionMiddleware(site: Site): Cookie | undefined {
  const call = onlyCallAt(site, ({ callee }) => comesFrom(site.file, callee, SESSION_MIDDLEWARE));
  const [options] = call?.args ?? [];
  if (!call || !options) return undefined;
  const holdsOnlyId = comesFrom(site.file, call.callee, "express-session");
  return {
    node: call.node,
    isSessionId: holdsOnlyId && !readsCookies(site),
    isWithheldBehindProxy: entryOf(options.children, "proxy")?.type !== "true" && !seesHttps(site),
    place: { options, under: holdsOnlyId ? ["cookie"] : [] },
  };
}

function seesHttps({ file }: Site): boolean {
  return file.ofType("call_expression").some((node) => {
    const { name, callee, args = [] } = callOf(node) ?? {};
    const isTurnedOn = name?.text === "enable" || (name?.text === "set" && args[1]?.type !== "false");
    if (literalText(args[0]) === "trust proxy") return isTurnedOn;
    return name?.text === "createServer" && comesFrom(file, callee, "https.createServer");
  });
}

function pythonResponseCookie(site: Site): Cookie | undefined {
  const call = onlyCallAt(site, ({ name }) => name.text === "set_cookie");
  if (!call || !comesFrom(site.file, call.receiver, PYTHON_RESPONSE)) return undefined;
  const positional = call.args.filter((argument) => !keyOf(argument));
  if (positional.length > ARGUMENTS_BEFORE_FLAGS) refuse("its flags are given by position");
  const name = entryOf(call.args, "key") ?? positional[0];
  return { node: call.node, isSessionId: namesSession(site, name), place: { keywords: call.args } };
}

/** `SESSION_COOKIE_SECURE = False`, and the same as a key of Flask's `config`. */
function pythonSetting(site: Site, flag: Flag): Cookie | undefined {
  const nameOf = (assignment: SyntaxNode) => {
    const left = assignment.type === "assignment" ? assignment.field("left") : undefined;
    return (left && memberOf(left)?.key) ?? left?.text ?? "";
  };
  const node = onlyNodeAt(site, (candidate) => nameOf(candidate).endsWith(`_COOKIE_${flag.toUpperCase()}`));
  const value = node?.field("right");
  return node && value && { node, isSessionId: nameOf(node).startsWith("SESSION_"), place: { value } };
}

function servletCookie(site: Site, flag: Flag): Cookie | undefined {
  const call = onlyCallAt(site, ({ name }) => name.text.toLowerCase() === `set${flag.toLowerCase()}`);
  const [value] = call?.args ?? [];
  if (!call?.receiver || !value) return undefined;
  const { receiver } = call;
  const givenValues = site.file.within(site.file.enclosing(receiver, /^method_declaration$/)).flatMap((node) => {
    const target = node.type === "variable_declarator" ? node.field("name") : node.field("left");
    return target?.text === receiver.text ? (node.field("value") ?? node.field("right") ?? []) : [];
  });
  const createsSession = (created: SyntaxNode) =>
    created.type === "object_creation_expression" && namesSession(site, created.field("arguments")?.children[0]);
  const isSessionId = (givenValues.length > 0 ? givenValues : [receiver]).every(createsSession);
  return { node: call.node, isSessionId, place: { value } };
}

function namesSession(site: Site, name: SyntaxNode | undefined): boolean {
  const text = literalText(name) ?? "";
  return SESSION_NAME.test(text) && !FOR_SCRIPTS.test(text) && !readsCookies(site);
}

function readsCookies({ file }: Site): boolean {
  return file.root.text.includes("document.cookie");
}
