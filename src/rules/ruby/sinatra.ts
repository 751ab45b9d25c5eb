import type { Framework } from "../framework";
import { contentTypeGuard, corsHeaderChecks, headerSinks, htmlBody, COOKIE_TO_HIDE } from "../shared";
import { INPUT } from "../vocabulary";

const returns = htmlBody("<return>");

export const sinatra: Framework = {
  name: "Sinatra and Rack",
  parameters: [
    { named: "env", is: "RackEnv" },
    { named: "{request,req}", is: "RackRequest" },
  ],
  aliases: [
    { api: "~self.request", is: "RackRequest" },
    { api: "{Rack,Sinatra,ActionDispatch}.Request", is: "RackRequest" },
    { api: "~{self,request}.env", is: "RackEnv" },
    { api: "RackRequest.{params,parameters,query_parameters,request_parameters,GET,POST}", is: "Params" },
  ],
  handlers: [
    {
      registeredBy: "~{self,app}.{get,post,put,patch,delete,options,head}",
      when: [{ matches: String.raw`^(\\A|\^)?\\?[/*]` }],
      otherParameters: "UserInput",
      returns,
    },
    { registeredBy: "~self.{not_found,error}", returns, isMiddleware: true },
  ],
  sources: [
    {
      api: "RackRequest.{params,parameters,query_parameters,request_parameters,GET,POST}",
      structured: true,
      whole: true,
    },
    {
      api: "RackRequest.{body,raw_post,cookies,headers,query,query_string,url,original_url,fullpath,path,path_info,referer,referrer,user_agent}",
    },
    { api: "RackEnv.{HTTP_*,QUERY_STRING,PATH_INFO,REQUEST_URI,rack.input}" },
  ],
  sinks: [
    { api: "<print>", kind: "html", uncertain: true },
    // A symbol names a template, and a text is one.
    { api: "~self.{erb,haml,slim,liquid}", kind: "template" },
    ...htmlBody("~self.{body,halt}", { argument: "last" }),
    ...htmlBody("~{response,res}.write"),
    ...headerSinks("~{headers,response}.{Location,[]}", true),
  ],
  // These lead back to where the user is, or came from.
  sanitizers: [{ api: "RackRequest.{path,path_info,fullpath,url,original_url,referer,referrer}", for: ["redirect"] }],
  guards: [contentTypeGuard("~self.content_type", {})],
  behaviours: [
    { api: "~self.{halt,redirect,pass,error!}", does: "exit" },
    { api: "~self.{erb,haml,slim,json,send_file}", does: "nothing" },
    // They leave an absolute address as it is.
    { api: "~self.{to,uri,url}", does: "first", when: [{ matches: `^${INPUT}` }] },
    { api: "~self.{to,uri,url}", does: "nothing" },
  ],
  checks: [
    { api: "~self.disable", rule: "csrf-protection-off", when: [{ argument: "any", is: "protection" }] },
    { api: "~self.set", rule: "csrf-protection-off", when: [{ is: "protection" }, { argument: 1, is: false }] },
    {
      api: "~self.set",
      rule: "debug-mode",
      when: [{ is: "show_exceptions" }, { argument: 1, is: true }],
      uncertain: true,
    },
    {
      api: "~self.set",
      rule: "hardcoded-secret",
      when: [{ is: "session_secret" }, { argument: 1, has: "constant" }],
      secret: { argument: 1 },
    },
    {
      api: "~self.use",
      rule: "script-readable-cookie",
      when: [{ api: "Rack.Session.*" }, { argument: "httponly", is: false }],
    },
    {
      api: "~set_cookie",
      rule: "script-readable-cookie",
      when: [{ matches: COOKIE_TO_HIDE }, { argument: "httponly", is: false }],
    },
    { api: "~self.origins", rule: "permissive-cors", when: [{ is: "*" }], uncertain: true },
    ...corsHeaderChecks("~Access-Control-Allow-Origin", true),
    { api: "Rack.Directory", rule: "directory-listing" },
  ],
  examples: [
    {
      rule: "xss",
      vulnerable: 'get "/hello/:name" do |name|\n  "<h1>Hello #{name}</h1>"\nend',
      safe: 'get "/hello/:name" do |name|\n  "<h1>Hello #{Rack::Utils.escape_html(name)}</h1>"\nend',
    },
    {
      rule: "xss",
      file: "views/search.erb",
      vulnerable: "<h1><%= params[:q] %></h1>",
      safe: "<h1><%= h params[:q] %></h1>",
    },
    {
      rule: "header-injection",
      vulnerable: 'get("/file") { headers[params[:header]] = "1" }',
      safe: 'get("/file") { headers["X-Wanted"] = "1" }',
    },
    {
      rule: "error-exposure",
      vulnerable: 'post "/pay" do\n  checkout\nrescue => error\n  halt 500, error.backtrace.join("\\n")\nend',
      safe: 'post "/pay" do\n  checkout\nrescue => error\n  logger.error(error.backtrace)\n  halt 500, "Payment failed"\nend',
    },
    {
      rule: "permissive-cors",
      vulnerable: 'before { headers["Access-Control-Allow-Origin"] = request.env["HTTP_ORIGIN"] }',
      safe: 'before { headers["Access-Control-Allow-Origin"] = "https://shop.example" }',
    },
    {
      rule: "directory-listing",
      file: "config.ru",
      vulnerable: 'run Rack::Directory.new("public")',
      safe: 'run Rack::Files.new("public")',
    },
  ],
};
