// Routers that a project writes itself mostly take the words of the well-known ones. What else they do is not known.
import type { Routing } from "./schema";

const OWN = { name: "A project's own router", isOwn: true, groupsInPlace: true, hasUnknownSteps: true };

export const ownGoRouter: Routing = {
  ...OWN,
  calls: [
    {
      named: "{Get,Post,Put,Patch,Delete,Head,Options,Any,GET,POST,PUT,PATCH,DELETE}",
      does: "route",
      takes: ["path?", "...chain"],
      givesReceiver: true,
    },
    { named: "{Method,Methods}", does: "route", takes: ["methods", "path", "...chain"] },
    { named: "{Group,Route,Combo}", does: "group", takes: ["path?", "contents?", "...steps"] },
    { named: "Mount", does: "group", takes: ["path", "contents"] },
    { named: "Use", does: "use", takes: ["...steps"] },
  ],
  examples: [
    {
      files: {
        "main.go": `
          package main
          type Router struct{ table map[string][]any }
          func (r *Router) Get(path string, chain ...any) {}
          func (r *Router) Put(path string, chain ...any) {}
          func (r *Router) Post(path string, chain ...any) {}
          func (r *Router) Group(path string, add func(), checks ...any) {}
          func signedIn() {}
          func show() {}
          func main() {
            web := &Router{}
            web.Group("/notes", func() { web.Get("/{id}", show) }, signedIn)
          }`,
      },
      routes: ["GET /notes/{id}: ?, signedIn > show"],
    },
  ],
};

export const ownPhpRouter: Routing = {
  ...OWN,
  unseen: [{ api: "~{router,routes}.*", is: "application" }],
  calls: [
    { named: "{get,post,put,patch,delete,any}", does: "route", takes: ["path", "options?", "handler", "options"] },
    { named: "{addRoute,match,map}", does: "route", takes: ["methods", "path", "handler"] },
    { named: "{group,addGroup,mount}", does: "group", takes: ["path?", "options?", "contents"] },
  ],
  options: { prefix: "path", uses: "handler" },
  examples: [
    {
      files: {
        "index.php": `<?php
          class Notes { function show($id) {} }
          $router->group(['prefix' => 'api'], function () use ($router) { $router->get('/notes/{id}', 'Notes@show'); });`,
      },
      routes: ["GET /api/notes/{id}: ? > show"],
    },
  ],
};
