// What Rails' routes and controllers are written with.
export const RAILS_ROUTES = {
  file: /(^|\/)config\/routes\.rb$/,
  /** What `draw :admin` reads, and what an application adds to the paths of its routes. */
  furtherFile: /(^|\/)config\/routes\/.*\.rb$/,
  verbs: /^(get|post|put|patch|delete|head|options|match|root|mount)$/,
  blocks:
    /^(draw|prepend|append|namespace|scope|controller|constraints|defaults|with_options|shallow|resources?|member|collection|nested|concerns?|authenticated?|unauthenticated|devise_scope|as|localized|redirect)$/,
};

export interface ResourceAction {
  action: string;
  methods: string[];
  on: "collection" | "member" | "new";
  path?: string;
}

export const RESOURCE_ACTIONS: ResourceAction[] = [
  { action: "index", methods: ["GET"], on: "collection" },
  { action: "create", methods: ["POST"], on: "collection" },
  { action: "new", methods: ["GET"], on: "new" },
  { action: "edit", methods: ["GET"], on: "member", path: "edit" },
  { action: "show", methods: ["GET"], on: "member" },
  { action: "update", methods: ["PATCH", "PUT"], on: "member" },
  { action: "destroy", methods: ["DELETE"], on: "member" },
];

export const RAILS_FILTERS = {
  adds: /^(prepend_|append_)?(before|around)_(action|filter)$/,
  skips: /^skip_((before|around)_(action|filter)|filter|action_callback)$/,
  /** Blocks that run as part of the controller's body. */
  blocks: /^(included|prepended|class_eval|instance_eval|with_options)$/,
  /** Macros of libraries that add a filter. An ability may be a guest's too. */
  macros: new Map<string, "identity" | "unknown">([
    ["http_basic_authenticate_with", "identity"],
    ["load_and_authorize_resource", "unknown"],
    ["authorize_resource", "unknown"],
  ]),
  skipsMacro: /^skip_((load_and_)?authorize_resource)$/,
  /** A controller with any other base from a library may get actions and filters from it. */
  plainBase: /^ActionController\b/,
};
