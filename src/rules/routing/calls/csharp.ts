import type { Routing } from "./schema";

const minimalApis: Routing = {
  name: "ASP.NET Core's minimal APIs",
  makers: [{ api: "{WebApplication.**.Build,WebApplication.Create}", is: "application" }],
  unseen: [
    { api: "**.WebApplication", is: "application" },
    { api: "**.RouteGroupBuilder", is: "router" },
    { api: "~Map{Get,Post,Put,Patch,Delete,Methods,Group}", is: "application" },
  ],
  calls: [
    { named: "Map{Get,Post,Put,Patch,Delete}", does: "route", takes: ["path", "handler"] },
    { named: "MapMethods", does: "route", takes: ["path", "methods", "handler"] },
    { named: "MapGroup", does: "group", takes: ["path"] },
    { named: "UseEndpoints", does: "group", takes: ["contents"], givesReceiver: true },
    { named: "{Use,UseMiddleware,AddEndpointFilter}", does: "useForAll", takes: ["steps"] },
    { named: "RequireAuthorization", does: "amend", means: "identity" },
    { named: "AllowAnonymous", does: "amend", means: "open" },
  ],
  examples: [
    {
      files: {
        "Program.cs": `
          var app = WebApplication.CreateBuilder(args).Build();
          app.UseMiddleware<Tenants>();
          app.MapGroup("/api").RequireAuthorization().MapNotes();`,
        "Notes.cs": `
          class Tenants { public void Invoke(HttpContext context) {} }
          static class Notes {
            public static void MapNotes(this IEndpointRouteBuilder routes) {
              routes.MapGet("/notes/{id:int}", Show).WithName("show").AllowAnonymous();
              routes.MapDelete("/notes/{id}", Drop).RequireAuthorization("editors");
            }
            static void Show(int id) {}
            static void Drop(int id) {}
          }`,
      },
      routes: [
        "GET /api/notes/{id}: Tenants, AllowAnonymous > Show",
        "DELETE /api/notes/{id}: Tenants, RequireAuthorization, RequireAuthorization(editors) > Drop",
      ],
    },
  ],
};

export const CSHARP_ROUTING = [minimalApis];
