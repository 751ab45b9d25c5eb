import { ownPhpRouter } from "./ownRouters";
import type { RouterCall, Routing } from "./schema";

const VERB: RouterCall = {
  named: "{get,post,put,patch,delete,options,any}",
  does: "route",
  takes: ["path", "options?", "handler"],
};

const API_ACTIONS: RouterCall["actions"] = {
  index: ["GET", ""],
  store: ["POST", ""],
  show: ["GET", "{}"],
  update: ["PUT,PATCH", "{}"],
  destroy: ["DELETE", "{}"],
};
const ACTIONS: RouterCall["actions"] = { ...API_ACTIONS, create: ["GET", "create"], edit: ["GET", "{}/edit"] };
const AUTH = "Illuminate.Auth.Middleware";

const laravel: Routing = {
  name: "Laravel",
  library: /^(Illuminate\.|Route$)/,
  makers: [{ api: "Illuminate.Routing.Controllers.Middleware", is: "part", takes: ["steps", "only", "except"] }],
  unseen: [
    {
      api: "{Route,Illuminate.Support.Facades.Route,Illuminate.Routing.Router,Illuminate.Contracts.Routing.Registrar}",
      is: "application",
      isStanding: true,
    },
    {
      api: "Illuminate.Foundation.{Application.configure,Configuration.Middleware}",
      is: "application",
      isStanding: true,
    },
    { api: "~{withRouting,loadRoutesFrom,include}", is: "application", isStanding: true },
  ],
  calls: [
    VERB,
    { named: "match", does: "route", takes: ["methods", "path", "options?", "handler"] },
    {
      named: "{view,inertia,redirect,permanentRedirect}",
      needsNoHandler: true,
      does: "route",
      takes: ["path", "handler"],
      methods: "GET",
    },
    { named: "resource", does: "route", takes: ["path", "handler", "options"], actions: ACTIONS },
    { named: "apiResource", does: "route", takes: ["path", "handler", "options"], actions: API_ACTIONS },
    { named: "group", does: "group", takes: ["options?", "contents"] },
    { named: "{loadRoutesFrom,include}", does: "group", takes: ["contents"] },
    { named: "withRouting", does: "group", takes: ["contents"], givesReceiver: true, loadsUsualFiles: true },
    { named: "prefix", does: "group", takes: ["path"] },
    { named: "middleware", does: "group", takes: ["steps", "options?", "...steps"] },
    { named: "withoutMiddleware", does: "group", takes: ["skipped"] },
    { named: "controller", does: "group", takes: ["controller"] },
    { named: "{name,as,domain,namespace,where,scopeBindings,withoutScopedBindings}", does: "group" },
    { named: "{can,authorizeResource}", does: "group", means: "identity" },
    { named: "only", does: "amend", takes: ["...only"] },
    { named: "except", does: "amend", takes: ["...except"] },
    { named: "{append,prepend,use}", does: "useForAll", takes: ["steps"] },
    { named: "alias", does: "define", takes: ["members"] },
    { named: "web", does: "define", takes: ["...steps"], defines: "web" },
    { named: "api", does: "define", takes: ["...steps"], defines: "api" },
    {
      named: "{aliasMiddleware,middlewareGroup,{append,prepend}ToGroup,{push,prepend}MiddlewareToGroup}",
      does: "define",
      takes: ["name", "steps"],
    },
  ],
  options: {
    ...{ prefix: "path", middleware: "steps", excluded_middleware: "skipped", append: "steps", prepend: "steps" },
    ...{ controller: "controller", uses: "handler", only: "only", except: "except" },
    ...{ web: "contents", api: "contents", then: "contents", using: "contents" },
  },
  conversions: [{ api: "{base_path,app_path}" }],
  groupsInPlace: true,
  names: {
    kernel: {
      api: "Illuminate.Foundation.Http.Kernel",
      forAll: "middleware",
      named: ["middlewareGroups", "middlewareAliases", "routeMiddleware"],
    },
    builtIn: {
      web: [],
      api: [],
      auth: [`${AUTH}.Authenticate`],
      "auth.basic": [`${AUTH}.AuthenticateWithBasicAuth`],
      "auth.session": ["Illuminate.Session.Middleware.AuthenticateSession"],
      can: [`${AUTH}.Authorize`],
      guest: [`${AUTH}.RedirectIfAuthenticated`],
      "password.confirm": [`${AUTH}.RequirePassword`],
      verified: [`${AUTH}.EnsureEmailIsVerified`],
      signed: ["Illuminate.Routing.Middleware.ValidateSignature"],
      throttle: ["Illuminate.Routing.Middleware.ThrottleRequests"],
      "cache.headers": ["Illuminate.Http.Middleware.SetCacheHeaders"],
    },
    method: "handle",
    ofController: ["middleware", "authorizeResource"],
    request: { base: "FormRequest", method: "authorize" },
  },
  files: [
    { file: /(^|\/)routes\/web\.php$/i, prefix: "", steps: ["web"] },
    { file: /(^|\/)routes\/api\.php$/i, prefix: "api", steps: ["api"] },
  ],
  examples: [
    {
      files: {
        "bootstrap/app.php": `<?php
          use Illuminate\\Foundation\\Application;
          use Illuminate\\Foundation\\Configuration\\Middleware;
          return Application::configure()
            ->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php')
            ->withMiddleware(function (Middleware $middleware) { $middleware->alias(['role' => App\\HasRole::class]); });`,
        "routes/web.php": `<?php
          use Illuminate\\Support\\Facades\\Route;
          Route::middleware('auth')->prefix('admin')->group(function () {
            Route::get('/notes/{id?}', [App\\Notes::class, 'show'])->name('note')->middleware('role:editor,owner');
            Route::get('/open', 'Notes@index')->withoutMiddleware('auth');
          });`,
        "routes/api.php": `<?php
          Route::apiResource('notes', App\\Notes::class)->only(['index', 'destroy']);`,
        "app/Notes.php": `<?php
          namespace App;
          class HasRole { function handle($request, $next, ...$roles) {} }
          class Notes extends \\Illuminate\\Routing\\Controller {
            function __construct() { $this->middleware('verified')->except('index', 'show'); }
            function index() {}
            function show($id) {}
            function destroy($id) {}
          }`,
      },
      routes: [
        "GET /admin/notes/{id}: auth, role(editor, owner) > show",
        "GET /admin/open: > index",
        "GET /api/notes: > index",
        "DELETE /api/notes/{note}: verified > destroy",
      ],
    },
  ],
};

const slim: Routing = {
  name: "Slim",
  library: /^Slim\./,
  makers: [
    {
      api: "{Slim.App,Slim.Factory.AppFactory.{create,createFromContainer},DI.Bridge.Slim.Bridge.create}",
      is: "application",
    },
  ],
  unseen: [
    { api: "Slim.App", is: "application" },
    { api: "Slim.{Routing.RouteCollectorProxy,Interfaces.RouteCollectorProxyInterface}", is: "router" },
  ],
  calls: [
    VERB,
    { named: "map", does: "route", takes: ["methods", "path", "handler"] },
    { named: "group", does: "group", takes: ["path", "contents"] },
    { named: "{add,addMiddleware}", does: "useForAll", takes: ["steps"] },
  ],
  groupsInPlace: true,
  examples: [
    {
      files: {
        "index.php": `<?php
          class SignedIn { function process($request, $handler) {} }
          class Notes { function show($request) {} }
          $app = Slim\\Factory\\AppFactory::create();
          $app->group('/notes', function ($group) { $group->get('/{id:[0-9]+}', [Notes::class, 'show']); })->add(new SignedIn());`,
      },
      routes: ["GET /notes/{id}: SignedIn > show"],
    },
  ],
};

const ACTION = { api: "add_action", is: "application" } as const;
const AJAX = "/wp-admin/admin-ajax.php?action=$1";
const FORM = "/wp-admin/admin-post.php?action=$1";

const wordPress: Routing = {
  name: "WordPress",
  library: /^(add_action|register_rest_route)$/,
  makers: [
    { ...ACTION, takes: ["ignored", "handler"], when: /^wp_ajax_nopriv_(.+)/, path: AJAX, means: "open" },
    { ...ACTION, takes: ["ignored", "handler"], when: /^wp_ajax_(.+)/, path: AJAX, means: "identity" },
    { ...ACTION, takes: ["ignored", "handler"], when: /^admin_post_nopriv_(.+)/, path: FORM, means: "open" },
    { ...ACTION, takes: ["ignored", "handler"], when: /^admin_post_(.+)/, path: FORM, means: "identity" },
    {
      api: "register_rest_route",
      is: "application",
      takes: ["prefix", "path", "options"],
      prefix: "/wp-json",
      takesPredicates: true,
      methods: "GET",
    },
  ],
  options: { methods: "methods", callback: "handler", permission_callback: "steps" },
  constants: [
    { api: "WP_REST_Server.READABLE", methods: "GET" },
    { api: "WP_REST_Server.CREATABLE", methods: "POST" },
    { api: "WP_REST_Server.EDITABLE", methods: "POST,PUT,PATCH" },
    { api: "WP_REST_Server.DELETABLE", methods: "DELETE" },
  ],
  examples: [
    {
      files: {
        "plugin.php": `<?php
          function save() {}
          function drop($request) {}
          function may_edit() {}
          add_action('init', 'save');
          add_action('wp_ajax_save_note', 'save');
          add_action('rest_api_init', function () {
            register_rest_route('notes/v1', '/(?P<id>\\d+)', [
              'methods' => WP_REST_Server::DELETABLE, 'callback' => 'drop', 'permission_callback' => 'may_edit',
            ]);
          });`,
      },
      routes: [
        "ANY /wp-admin/admin-ajax.php?action=save_note: add_action > save",
        "DELETE /wp-json/notes/v1/{id}: may_edit > drop",
      ],
    },
  ],
};

export const PHP_ROUTING = [laravel, slim, wordPress, ownPhpRouter];
