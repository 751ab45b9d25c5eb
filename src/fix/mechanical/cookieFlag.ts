import type { SyntaxNode } from "../../languages/syntax";
import type { UncheckedFix, TextChange } from "../candidate";
import { entryOf, isOpenEnded } from "./code/expressions";
import { type Cookie, cookieAt, type Flag } from "./cookies";
import { refuse } from "./refusal";
import { insertAfter, replace, type Site } from "./site";

const DESCRIPTIONS: Record<Flag, string> = {
  secure: "Send the cookie over HTTPS only. A browser then withholds it on plain HTTP.",
  httpOnly: "Hide the cookie from scripts on the page.",
};

const CONDITIONAL = /^(if_statement|elif_clause|ternary_expression)$/;
const DEPLOYMENT = /\b(env|environ|debug|dev|development|prod|production|local|localhost|https?|secure|tls|ssl)\b/i;

export function setCookieFlag(site: Site, flag: Flag): UncheckedFix {
  const cookie = cookieAt(site, flag) ?? refuse("it is not a cookie of a known framework");
  if (flag === "httpOnly" && !cookie.isSessionId) refuse("scripts on the page may need to read this cookie");
  if (flag === "secure" && cookie.isWithheldBehindProxy) {
    refuse("no session would start unless the server sees HTTPS or trusts its proxy");
  }
  const conditions = site.file
    .ancestorsOf(cookie.node)
    .flatMap((ancestor) => (CONDITIONAL.test(ancestor.type) ? ancestor.fields("condition") : []));
  if (conditions.some(({ text }) => DEPLOYMENT.test(text.replaceAll("_", " ")))) {
    refuse("the flag depends on where the code runs");
  }
  return { description: DESCRIPTIONS[flag], changes: [changeFor(cookie, flag)] };
}

function changeFor({ place }: Cookie, flag: Flag): TextChange {
  if ("value" in place) return turnOn(place.value);
  if ("keywords" in place) return setAmong(place.keywords, flag.toLowerCase(), "=True");
  if ("optionsAfter" in place) return insertAfter(place.optionsAfter, `, { ${flag}: true }`);
  return setInObject(place.options, [...place.under, flag]);
}

function setInObject(object: SyntaxNode, [key = "", ...deeper]: string[]): TextChange {
  if (object.type !== "object" || object.children.some(isOpenEnded)) refuse("its options are not written out here");
  const inner = entryOf(object.children, key);
  if (inner && deeper.length > 0) return setInObject(inner, deeper);
  const setting = deeper.reduceRight((value, name) => `: { ${name}${value} }`, ": true");
  return object.children.length > 0 ? setAmong(object.children, key, setting) : replace(object, `{ ${key}${setting} }`);
}

function setAmong(entries: SyntaxNode[], key: string, setting: string): TextChange {
  const [value, last] = [entryOf(entries, key), entries.at(-1)];
  if (!last || entries.some(isOpenEnded)) refuse("its options are not written out here");
  return value ? turnOn(value) : insertAfter(last, `, ${key}${setting}`);
}

function turnOn(value: SyntaxNode): TextChange {
  if (value.type !== "false") refuse("the flag has a value of the author's choosing");
  return replace(value, value.text === "False" ? "True" : "true");
}
