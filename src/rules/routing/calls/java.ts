import type { Routing } from "./schema";

const VERBS = "{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}";
const FUNCTIONAL = "org.springframework.web.{reactive.function.server,servlet.function}";

const routerFunctions: Routing = {
  name: "Spring's router functions",
  library: /^org\.(springframework\.web\.(reactive\.function\.server|servlet\.function)|springdoc\.\w+\.core\.fn)\b/,
  makers: [
    {
      api: `{${FUNCTIONAL}.RouterFunctions,org.springdoc.**.SpringdocRouteBuilder}.route`,
      is: "router",
      takes: ["predicate", "handler"],
    },
    { api: `${FUNCTIONAL}.RouterFunctions.nest`, is: "router", takes: ["predicate", "contents"] },
    { api: `${FUNCTIONAL}.RequestPredicates.{${VERBS},path}`, is: "part", takes: ["path"] },
    { api: `${FUNCTIONAL}.RequestPredicates.{accept,contentType,all}`, is: "part" },
    // What a static import with a wildcard brings in.
    { api: "~this*.route", is: "router", takes: ["predicate", "handler"] },
    { api: "~this*.nest", is: "router", takes: ["predicate", "contents"] },
    { api: `~this*.{${VERBS},path}`, is: "part", takes: ["path"], when: /^/ },
  ],
  calls: [
    { named: "and", on: "part", does: "derive", takes: ["predicate"] },
    { named: VERBS, does: "route", takes: ["path?", "predicate?", "handler"], givesReceiver: true },
    { named: "{route,andRoute}", does: "route", takes: ["predicate", "handler"], givesReceiver: true },
    { named: "{nest,andNest}", does: "group", takes: ["predicate", "contents"], givesReceiver: true },
    { named: "path", does: "group", takes: ["path", "contents"], givesReceiver: true },
    { named: "{add,and,andOther}", does: "group", takes: ["contents"], givesReceiver: true },
    { named: "{filter,before}", does: "useForAll", takes: ["steps"] },
  ],
  servedBy: "Bean",
  examples: [
    {
      files: {
        "Routes.java": `
          import static org.springframework.web.reactive.function.server.RequestPredicates.*;
          import org.springframework.web.reactive.function.server.RouterFunctions;
          class Routes {
            @Bean RouterFunction<ServerResponse> notes() {
              return RouterFunctions.route(GET("/health"), this::health)
                .andNest(path("/notes"), RouterFunctions.route().PUT("/{id}", this::save).filter(this::signedIn).build());
            }
            Mono<ServerResponse> health(ServerRequest request) { return null; }
            Mono<ServerResponse> save(ServerRequest request) { return null; }
            Mono<ServerResponse> signedIn(ServerRequest request, HandlerFunction next) { return null; }
          }`,
      },
      routes: ["GET /health: > health", "PUT /notes/{id}: signedIn > save"],
    },
  ],
};

export const JAVA_ROUTING = [routerFunctions];
