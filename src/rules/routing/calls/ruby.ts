import type { Routing } from "./schema";

const sinatra: Routing = {
  name: "Sinatra",
  unseen: [
    { api: "Sinatra.{Base,Application}", is: "application", isStanding: true },
    {
      api: "~self.{get,post,put,patch,delete,before,namespace,use}",
      is: "application",
      isStanding: true,
      isAtTopLevel: true,
    },
    { api: "~app.*", is: "application" },
  ],
  calls: [
    { named: "{get,post,put,patch,delete,head,options}", does: "route", takes: ["path?", "handler"] },
    { named: "before", does: "useForAll", takes: ["path?", "steps"], isExact: true },
    { named: "use", does: "useForAll", takes: ["steps"] },
    { named: "namespace", does: "group", takes: ["path", "contents"] },
  ],
  groupsInPlace: true,
  examples: [
    {
      files: {
        "app.rb": `
          require "sinatra/base"
          class App < Sinatra::Base
            get("/health") { "fine" }
            namespace "/notes" do
              put("/:id") { |id| save(id) }
            end
            use Rack::Auth::Basic
          end`,
      },
      routes: ["GET /health: Basic >", "PUT /notes/{id}: Basic >"],
    },
  ],
};

export const RUBY_ROUTING = [sinatra];
