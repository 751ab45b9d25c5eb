import type { Framework } from "../framework";
import { contentTypeGuard, corsHeaderChecks, headerSinks, htmlBody } from "../shared";

const HANDLER = "tornado.{web.RequestHandler,websocket.WebSocketHandler}";

export const tornado: Framework = {
  name: "Tornado",
  handlers: [{ inherits: HANDLER, named: "{get,post,put,patch,delete,on_message}", otherParameters: "UserInput" }],
  sources: [
    { api: `${HANDLER}.{get_argument,get_arguments,get_query_argument,get_body_argument,get_cookie}` },
    { api: `${HANDLER}.request.{body,arguments,query_arguments,body_arguments,files,headers,uri,query,path}` },
  ],
  sinks: [
    ...htmlBody(`${HANDLER}.{write,finish}`),
    { api: `${HANDLER}.redirect`, kind: "redirect" },
    ...headerSinks(`${HANDLER}.set_header`),
    { api: "tornado.template.Template", kind: "template" },
    { api: "tornado.httpclient.**.fetch", kind: "url" },
  ],
  sanitizers: [{ api: "tornado.escape.xhtml_escape", for: ["html"] }],
  guards: [contentTypeGuard(`${HANDLER}.set_header`, { argument: 1 })],
  checks: [
    ...corsHeaderChecks(`${HANDLER}.set_header`),
    { api: "tornado.web.Application", rule: "debug-mode", when: [{ argument: "debug", is: true }] },
    { api: "tornado.web.Application", rule: "csrf-protection-off", when: [{ argument: "xsrf_cookies", is: false }] },
  ],
  examples: [
    {
      rule: "xss",
      setup: "import tornado.web",
      vulnerable:
        'class Hello(tornado.web.RequestHandler):\n    def get(self):\n        self.write("<p>" + self.get_argument("name"))',
      safe: 'class Hello(tornado.web.RequestHandler):\n    def get(self):\n        self.write({"name": self.get_argument("name")})',
    },
  ],
};
