import type { Framework } from "../framework";
import { contentTypeGuard, corsHeaderChecks, headerSinks, htmlBody, COOKIE_TO_HIDE } from "../shared";

export const ROUTE_METHODS = "{get,post,put,patch,delete,del,head,options,all}";
const APP = "{app,router,server,route,routes,*App,*Router}";
const SET_HEADER = "HttpResponse.{setHeader,set,header,append}";
const HEADERS = "HttpResponse.{writeHead,set}";
const SERVER_SENT_EVENT = "^(data|event|id): ?";
const SESSION = "{express-session,cookie-session,express.session}";

/** The request and the response of Node's own server, which the other frameworks extend and share. */
export const express: Framework = {
  name: "Express and node:http",
  parameters: [
    { named: "req", is: "HttpRequest" },
    { named: "{request,<*>}", before: "{res,resp,response,reply,h}", is: "HttpRequest" },
    { named: "request", after: "{res,response}", is: "HttpRequest" },
    { named: "{res,resp,response,reply}", after: "{req,request,_req,_request,_,<*>}", is: "HttpResponse" },
  ],
  aliases: [
    { api: "{express.Request,http.IncomingMessage,HttpRequest.{on,once,addListener,raw}}", is: "HttpRequest" },
    { api: "{express.Response,http.ServerResponse}", is: "HttpResponse" },
    {
      api: "HttpResponse.{status,code,set,header,setHeader,writeHead,type,contentType,cookie,raw}",
      is: "HttpResponse",
    },
  ],
  handlers: [
    {
      registeredBy: `{express,connect,restify,polka}.**.${ROUTE_METHODS}`,
      parameters: ["HttpRequest", "HttpResponse"],
    },
    { registeredBy: `~${APP}.${ROUTE_METHODS}`, parameters: ["HttpRequest", "HttpResponse"] },
    { registeredBy: "{express,connect}.**.use", parameters: ["HttpRequest", "HttpResponse"], isMiddleware: true },
    { registeredBy: `~${APP}.use`, isMiddleware: true },
    {
      registeredBy: "{http,https,http2,spdy}.{createServer,createSecureServer,Server}",
      parameters: ["HttpRequest", "HttpResponse"],
    },
    {
      registeredBy: "{http,https}.**.{on,addListener}",
      when: [{ is: "request" }],
      parameters: ["HttpRequest", "HttpResponse"],
    },
  ],
  sources: [
    { api: "HttpRequest.{body,query,payload,fields}", structured: true, whole: true },
    {
      api: "HttpRequest.{params,param,headers,header,get,cookies,url,originalUrl,path,hostname,host,rawBody,_parsedUrl}",
    },
    { api: "HttpRequest.{file,files}.**.{originalname,originalFilename,name,mimetype,buffer,data}" },
    { api: "{formidable,multiparty}.**.parse", when: [{ api: "HttpRequest" }], structured: true },
    { api: "HttpRequest.{on,once,addListener}", when: [{ is: "data" }] },
    { api: "{parseurl,raw-body,co-body.**,**.parse}", when: [{ api: "HttpRequest" }] },
  ],
  sinks: [
    ...htmlBody("HttpResponse.{send,end,write}", { when: [{ matches: SERVER_SENT_EVENT, not: true }] }),
    { api: "HttpResponse.{json,jsonp}", kind: "response", deep: true },
    { api: "HttpResponse.{redirect,location}", kind: "redirect", argument: "last" },
    {
      api: HEADERS,
      kind: "redirect",
      argument: "last",
      field: "Location",
      when: [{ argument: "last", has: "object" }],
    },
    ...headerSinks(SET_HEADER),
    {
      api: "HttpResponse.{sendFile,sendfile,download}",
      kind: "path",
      when: [{ argument: [1, 2], field: "root", not: true }],
    },
    { api: "HttpResponse.{sendFile,sendfile,download}", kind: "path", when: [{ has: "normalized" }] },
    { api: "HttpResponse.render", kind: "path", uncertain: true },
    // Among a view's variables, `layout` and `settings` tell the template engine what to load and how to compile it.
    { api: "HttpResponse.render", kind: "template", argument: 1, only: "whole", uncertain: true },
    { api: "HttpResponse.render", kind: "template", argument: 1, field: "layout", only: "whole", uncertain: true },
    { api: "HttpRequest.files.**.mv", kind: "path" },
    { api: "HttpResponse.cookie", kind: "secret", argument: 1 },
  ],
  // Servers refuse an address or a header that is long enough for a slow match to matter.
  sanitizers: [
    { api: "HttpRequest.{query,params,url,originalUrl,path,headers,cookies,hostname}", for: ["polynomialMatch"] },
  ],
  guards: [
    contentTypeGuard("HttpResponse.{type,contentType}", { argument: 0 }),
    contentTypeGuard(SET_HEADER, { argument: 1 }),
    contentTypeGuard(HEADERS, { argument: "last", field: "Content-Type" }),
    contentTypeGuard(HEADERS, { argument: "last", field: "content-type" }),
  ],
  behaviours: [{ api: "HttpResponse.*", does: "nothing" }],
  checks: [
    ...corsHeaderChecks(SET_HEADER),
    { api: "{cors,@koa/cors}", rule: "permissive-cors", when: [{ argument: "any", not: true }], uncertain: true },
    {
      api: "{cors,@koa/cors,**.enableCors}",
      rule: "permissive-cors",
      when: [{ field: "origin", matches: String.raw`^(\*|true)$` }],
    },
    {
      api: "HttpResponse.{cookie,setCookie}",
      rule: "script-readable-cookie",
      when: [
        { matches: COOKIE_TO_HIDE },
        { argument: 1, is: "", not: true },
        { argument: 2, field: "httpOnly", has: "enabled", not: true },
      ],
    },
    {
      api: "HttpResponse.{cookie,setCookie}",
      rule: "insecure-cookie",
      when: [{ argument: 2, field: "secure", is: false }],
    },
    { api: SESSION, rule: "insecure-cookie", when: [{ field: "cookie.secure", is: false }] },
    { api: "express-session", rule: "insecure-cookie", when: [{ field: "cookie.secure", not: true }], uncertain: true },
    { api: SESSION, rule: "script-readable-cookie", when: [{ field: "cookie.httpOnly", is: false }] },
    { api: "cookie-parser", rule: "hardcoded-secret", when: [{ has: "constant" }], secret: { argument: 0 } },
    { api: "serve-index", rule: "directory-listing", uncertain: true },
  ],
  examples: [
    {
      rule: "xss",
      vulnerable: 'app.get("/hello", (req, res) => res.send(`<h1>Hello ${req.query.name}</h1>`));',
      safe: 'app.get("/hello", (req, res) => res.render("hello", { name: req.query.name }));',
    },
    {
      rule: "open-redirect",
      vulnerable: 'app.get("/done", (req, res) => res.redirect(req.query.next));',
      safe: 'app.get("/done", (req, res) => res.redirect(`/orders/${req.query.order}`));',
    },
    {
      rule: "path-traversal",
      vulnerable: 'app.get("/files", (req, res) => res.sendFile(`/srv/files/${req.query.name}`));',
      safe: 'app.get("/files", (req, res) => res.sendFile(req.query.name, { root: "/srv/files" }));',
    },
    {
      rule: "header-injection",
      vulnerable: 'app.get("/echo", (req, res) => res.set(req.query.header, "1").end());',
      safe: 'app.get("/echo", (req, res) => res.set("X-Echo", "1").end());',
    },
    {
      rule: "error-exposure",
      vulnerable: "app.use((err, req, res, next) => res.status(500).send(err.stack));",
      safe: 'app.use((err, req, res, next) => res.status(500).send("Something went wrong."));',
    },
    {
      rule: "permissive-cors",
      setup: 'const cors = require("cors");',
      vulnerable: "app.use(cors({ origin: true, credentials: true }));",
      safe: 'app.use(cors({ origin: ["https://app.example.com"], credentials: true }));',
    },
    {
      rule: "script-readable-cookie",
      vulnerable: 'app.post("/login", (req, res) => res.cookie("session", startSession()).end());',
      safe: 'app.post("/login", (req, res) => res.cookie("session", startSession(), { httpOnly: true }).end());',
    },
    {
      rule: "directory-listing",
      vulnerable: 'app.use("/files", require("serve-index")("files"));',
      safe: 'app.use("/files", require("express").static("files"));',
    },
  ],
};
