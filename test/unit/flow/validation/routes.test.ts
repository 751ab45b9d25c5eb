import { checkEach } from "../check";
import { checkFiles } from "../project";

describe("validation that is declared on a route", () => {
  checkEach("app.js", {
    "a JSON schema narrows the parts of a request": `const fastify = require("fastify")();
      const body = {
        type: "object",
        properties: { size: { type: "integer" }, name: { type: "string", pattern: "^[a-z]+$" }, note: { type: "string" } },
      };
      fastify.post("/", { schema: { body, querystring: { properties: { tool: { enum: ["tar"] } } } } }, (request) => {
        sink(request.body.size + request.body.name + request.query.tool);
        sink(request.body.note); // !
        sink(request.query.size); // !
      });`,
    "a handler that another route shares is narrowed only on its own": `const fastify = require("fastify")();
      const handler = (request) => sink(request.query.id); // !
      fastify.get("/a", { schema: { querystring: { properties: { id: { type: "number" } } } } }, handler);
      fastify.get("/b", handler);`,
    "a middleware counts for what holds when it goes on": `const { z } = require("zod");
      const app = require("express")();
      const Job = z.object({ id: z.number(), name: z.string() });
      const refusing = (schema) => (req, res, next) => {
        const result = schema.safeParse(req.body);
        if (!result.success) return next(result.error);
        next();
      };
      const logging = (schema) => (req, res, next) => {
        if (!schema.safeParse(req.body).success) console.warn("invalid");
        next();
      };
      app.post("/a", refusing(Job), (req) => {
        sink(req.body.id);
        sink(req.body.name); // !
      });
      app.post("/b", logging(Job), (req) => sink(req.body.id)); // !`,
    "a procedure's input and a tool's arguments are narrowed": `const { z } = require("zod");
      const t = require("@trpc/server").initTRPC.create();
      const shape = { id: z.number(), name: z.string() };
      t.procedure.input(z.object(shape)).query(({ input }) => {
        sink(input.id);
        sink(input.name); // !
      });
      server.registerTool("find", { inputSchema: shape }, ({ id, name }) => {
        sink(id);
        sink("du -s " + name); // !
      });`,
  });

  it("counts a Rails constraint where every route to the action has it", () =>
    checkFiles({
      "config/routes.rb": `Rails.application.routes.draw do
          get "logs/:day/:name", to: "logs#show", constraints: { day: /[0-9]+/, name: /.+/ }
          get "tail/:day" => "logs#tail", day: /[0-9]+/
          get "tail" => "logs#tail"
          namespace :admin do
            resources :job_runs, constraints: { id: /[a-f0-9]+/ }
          end
        end`,
      "app/controllers/logs_controller.rb": `class LogsController < ApplicationController
          def show
            system("cat #{params[:day]}")
            system("cat #{params[:name]}") # ! command-injection
          end
          def tail
            system("tail #{params[:day]}") # ! command-injection
          end
        end`,
      "app/controllers/admin/job_runs_controller.rb": `class Admin::JobRunsController < ApplicationController
          def show
            system("jobs #{params[:id]}")
          end
          def index
            system("jobs #{params[:id]}") # ! command-injection
          end
        end`,
    }));
});
