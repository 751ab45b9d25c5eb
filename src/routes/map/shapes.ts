// What looks like the making of a route, before anything has been run. It errs toward yes: running it decides.
import { writtenName } from "../../flow/evaluator/names";
import type { Language } from "../../languages";
import type { Call, Expression, FunctionDefinition } from "../../languages/ir";
import { choicesOf } from "../../rules/pattern";
import { CALLED_ROUTING } from "../../rules/routing/calls";
import type { Signature, Take } from "../../rules/routing/calls/schema";

const ROUTER_NAME = /(app|application|router?|routes|server|api|bp|blueprint|mux|group|fastify|engine)$/i;
/** Such as `include_router` and `MapGet`, which little else is called. */
const HAS_TWO_WORDS = /[a-z][A-Z_]/;
const ADDS_ROUTES = /handler|contents|members/;

export interface Vocabulary {
  /** Of the calls on a router, and of the library's functions that make routes. */
  calls: Map<string, Signature[]>;
  routerTypes: Set<string>;
}

const vocabularies = new Map<Language, Vocabulary>();

export function vocabularyOf(language: Language): Vocabulary {
  let vocabulary = vocabularies.get(language);
  if (!vocabulary) vocabularies.set(language, (vocabulary = readVocabulary(language)));
  return vocabulary;
}

export function looksLikeRouting({ calls }: Vocabulary, call: Call, isDecorator: boolean): boolean {
  const { callee, args } = call;
  const name = (callee.kind !== "call" && writtenName(callee)) || "";
  const first = leadingText(args[0]?.value);
  const signatures = calls.get(name)?.filter(({ when }) => !when || first === undefined || when.test(first));
  if (!signatures?.length) return false;
  if (isDecorator || HAS_TWO_WORDS.test(name)) return true;
  const needsHandler = signatures.every(({ takes = [] }) => takes.length > 1 && takes.some(isHandler));
  if (args.length < (needsHandler ? 2 : 1)) return false;
  const receiver = callee.kind === "member" ? (writtenName(callee.object) ?? "") : "";
  return ROUTER_NAME.test(receiver) || args.slice(0, 2).some(({ value }) => leadingText(value)?.startsWith("/"));
}

export function takesRouter({ routerTypes }: Vocabulary, { parameters }: FunctionDefinition): boolean {
  return parameters.some(({ type }) => type && routerTypes.has(writtenName(type) ?? ""));
}

function isHandler(take: Take): boolean {
  return take === "handler" || take === "...chain";
}

/** Also of the first row in a table. */
function leadingText(node: Expression | undefined): string | undefined {
  if (node?.kind === "template") return leadingText(node.parts[0]);
  if (node?.kind === "binary") return leadingText(node.left) ?? leadingText(node.right);
  if (node?.kind === "list") return leadingText(node.items[0]?.value);
  return node?.kind === "literal" && typeof node.value === "string" ? node.value.replace(/^[A-Z]+ /, "") : undefined;
}

function readVocabulary(language: Language): Vocabulary {
  const { calls, routerTypes }: Vocabulary = { calls: new Map(), routerTypes: new Set() };
  const lastNames = (pattern: string): string[] => choicesOf(pattern).map((name) => name.replace(/^.*[.~]/, ""));
  const add = (pattern: string, signature: Signature): void => {
    for (const name of lastNames(pattern)) calls.set(name, [...(calls.get(name) ?? []), signature]);
  };
  for (const { calls: methods = [], makers = [], unseen = [] } of CALLED_ROUTING[language]) {
    for (const method of methods) add(method.named, method);
    for (const maker of makers) if (ADDS_ROUTES.test(String(maker.takes)) || maker.prefix) add(maker.api, maker);
    for (const { api } of unseen) if (!api.startsWith("~")) for (const name of lastNames(api)) routerTypes.add(name);
  }
  return { calls, routerTypes };
}
