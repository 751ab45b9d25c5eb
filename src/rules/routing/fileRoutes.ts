// Frameworks in which a file's place is its path.
export interface FileRouting {
  /** Its groups are the application's `root`, the `path` below it, and perhaps the `method`. */
  file: RegExp;
  /** By each export that answers, its HTTP method. */
  exports: Record<string, string>;
  /** Some file of the project must import this, where the file's name alone shows too little. */
  imports?: RegExp;
  /** Dots part the segments, and `$id` is a parameter. */
  isFlat?: boolean;
  /** What runs first, from the root down. */
  before?: FileFilter[];
}

export interface FileFilter {
  /** Its groups are the `root`, and the `folder` below which it runs, if not everywhere. */
  file: RegExp;
  exports: string[];
}

const byOwnName = (...methods: string[]) => Object.fromEntries(methods.map((method) => [method, method]));
const METHODS = byOwnName("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS");
const file = (pattern: string): RegExp => new RegExp(String.raw`^(?<root>(?:.*?/)??)${pattern}\.[cm]?[jt]sx?$`);

const NEXT = /^next(\/|$)/;
const NEXT_MIDDLEWARE = { file: file("(?:src/)?(?:middleware|proxy)"), exports: ["middleware", "proxy", "default"] };
const NEXT_LAYOUT = { file: file("(?:src/)?app/(?<folder>(?:.*/)?)layout"), exports: ["default"] };
const SVELTE_HOOKS = { file: file(String.raw`src/hooks\.server`), exports: ["handle"] };
const SVELTE_LAYOUT = { file: file(String.raw`src/routes/(?<folder>(?:.*/)?)\+layout\.server`), exports: ["load"] };
const SVELTE_PAGE = file(String.raw`src/routes/(?<path>(?:.*/)?)\+page\.server`);

export const FILE_ROUTINGS: FileRouting[] = [
  { file: file("(?:src/)?app/(?<path>(?:.*/)?)route"), exports: METHODS, before: [NEXT_MIDDLEWARE] },
  {
    file: file("(?:src/)?app/(?<path>(?:.*/)?)page"),
    exports: { default: "GET" },
    imports: NEXT,
    before: [NEXT_MIDDLEWARE, NEXT_LAYOUT],
  },
  { file: file("(?:src/)?pages/(?<path>api/.*)"), exports: { default: "ANY" }, before: [NEXT_MIDDLEWARE] },
  { file: file("(?:src/)?pages/(?<path>.*)"), exports: { getServerSideProps: "GET" }, before: [NEXT_MIDDLEWARE] },
  {
    file: file("src/pages/(?<path>.*)"),
    exports: { ...METHODS, ALL: "ANY" },
    before: [{ file: file("src/middleware(?:/index)?"), exports: ["onRequest"] }],
  },
  {
    file: file(String.raw`src/routes/(?<path>(?:.*/)?)\+server`),
    exports: { ...METHODS, fallback: "ANY" },
    before: [SVELTE_HOOKS],
  },
  { file: SVELTE_PAGE, exports: { load: "GET" }, before: [SVELTE_HOOKS, SVELTE_LAYOUT] },
  { file: SVELTE_PAGE, exports: { actions: "POST" }, before: [SVELTE_HOOKS] },
  { file: file("app/routes/(?<path>.*?)(?:/route)?"), exports: { loader: "GET", action: "POST" }, isFlat: true },
];

export const NUXT_ROUTING: FileRouting = {
  file: file(String.raw`server/(?:routes/|(?=api/))(?<path>.*?)(?:\.(?<method>get|post|put|patch|delete))?`),
  exports: { default: "ANY" },
  before: [{ file: file("server/middleware/[^/]*"), exports: ["default"] }],
};

/** These give the function that they are given, or run several in turn. */
export const DECLARES_HANDLER = /^((define(Cached)?|cached)?[eE]ventHandler|define(Handler|Middleware)|sequence)$/;
/** Exported as it is, it lets only callers through who are signed in. */
export const REQUIRES_LOGIN = /^next-auth\/middleware\b/;
