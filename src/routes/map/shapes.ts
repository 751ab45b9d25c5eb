// What looks like the making of a route, before anything has been run. It errs toward yes: running it decides.
import { writtenName } from "../../flow/evaluator/names";
import type { Language } from "../../languages";
import type { Call, Expression, FunctionDefinition, Module } from "../../languages/ir";
import { choicesOf } from "../../rules/pattern";
import { CALLED_ROUTING } from "../../rules/routing/calls";
import type { Routing, Signature, Take } from "../../rules/routing/calls/schema";

const ROUTER_NAME = /(app|application|router?|routes|server|api|bp|blueprint|mux|group|fastify|engine)$/i;
/** Such as `include_router` and `MapGet`, which little else is called. */
const HAS_TWO_WORDS = /[a-z][A-Z_]/;
const MAPS_ROUTES = /^Map[A-Z]/;
const ADDS_ROUTES = /handler|contents|members/;

/** The calls on a router, and the library's functions that make routes, by name. */
type Vocabulary = Map<string, Signature[]>;

const vocabularies = new Map<Language, Vocabulary>();

export function vocabularyOf(language: Language): Vocabulary {
  let vocabulary = vocabularies.get(language);
  if (!vocabulary) vocabularies.set(language, (vocabulary = readVocabulary(language)));
  return vocabulary;
}

export function looksLikeRouting(calls: Vocabulary, call: Call, isDecorator: boolean): boolean {
  const { callee, args } = call;
  const name = (callee.kind !== "call" && writtenName(callee)) || "";
  const first = leadingText(args[0]?.value);
  const signatures = calls.get(name)?.filter(({ when }) => !when || first === undefined || when.test(first));
  if (!signatures?.length) return handsRouterOn(call, name);
  const isConversion = args.length === 1 && (callee.kind !== "member" || callee.object.kind === "import");
  const takesAnything = signatures.some(({ takes }) => takes);
  if (isDecorator || (HAS_TWO_WORDS.test(name) && takesAnything && !isConversion)) return true;
  const needsHandler = signatures.every(({ takes = [] }) => takes.length > 1 && takes.some(isHandler));
  if (args.length < (needsHandler ? 2 : 1)) return false;
  const receiver = callee.kind === "member" ? (writtenName(callee.object) ?? "") : "";
  return ROUTER_NAME.test(receiver) || args.slice(0, 2).some(({ value }) => leadingText(value)?.startsWith("/"));
}

export function imports(module: Module, { library }: Routing): boolean {
  return library !== undefined && module.imports.some((specifier) => library.test(specifier));
}

/** The names of the routers' types in the frameworks that the module imports. */
export function routerTypesIn(module: Module, language: Language): Set<string> {
  const types = CALLED_ROUTING[language].flatMap((routing) => (imports(module, routing) && routing.unseen) || []);
  return new Set(types.flatMap(({ api }) => (api.startsWith("~") ? [] : lastNamesIn(api))));
}

export function takesRouter(routerTypes: ReadonlySet<string>, { parameters }: FunctionDefinition): boolean {
  return parameters.some(({ type }) => type && routerTypes.has(writtenName(type) ?? ""));
}

/** `router[method](path, handler)`, `addPage(router, "/notes", handler)` or `app.MapNotes()`. */
function handsRouterOn({ callee, args }: Call, name: string): boolean {
  const isRouter = (node: Expression): boolean => node.kind !== "literal" && ROUTER_NAME.test(writtenName(node) ?? "");
  if (callee.kind === "index") return args.length > 1 && isRouter(callee.object);
  if (callee.kind === "member" && MAPS_ROUTES.test(name)) return isRouter(callee.object);
  const [first] = args;
  return (
    first !== undefined &&
    args.length > 2 &&
    isRouter(first.value) &&
    args.some(({ value }) => leadingText(value)?.startsWith("/"))
  );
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
  const calls: Vocabulary = new Map();
  const add = (pattern: string, signature: Signature): void => {
    for (const name of lastNamesIn(pattern)) calls.set(name, [...(calls.get(name) ?? []), signature]);
  };
  for (const { calls: methods = [], makers = [] } of CALLED_ROUTING[language]) {
    for (const method of methods) add(method.named, method);
    for (const maker of makers) if (ADDS_ROUTES.test(String(maker.takes)) || maker.prefix) add(maker.api, maker);
  }
  return calls;
}

function lastNamesIn(pattern: string): string[] {
  return choicesOf(pattern).map((name) => name.replace(/^.*[.~]/, ""));
}
