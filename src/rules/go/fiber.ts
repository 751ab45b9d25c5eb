import type { Framework } from "../framework";
import { contentTypeGuard, corsHeaderChecks, headerSinks, HTML_TEXT } from "../shared";
import { examplesIn } from "./example";
import { ROUTE_METHODS } from "./routers";

const FIBER = "github.com/gofiber/fiber{,/v*}";
const CONTEXT = `${FIBER}.Ctx`;
const FAST = "github.com/valyala/fasthttp.RequestCtx";

export const fiber: Framework = {
  name: "Fiber and fasthttp",
  aliases: [{ api: `${CONTEXT}.{Status,Type}`, is: "github.com/gofiber/fiber.Ctx" }],
  handlers: [{ registeredBy: `${FIBER}.**.${ROUTE_METHODS}` }, { registeredBy: `${FIBER}.**.Use`, isMiddleware: true }],
  sources: [
    {
      api: `${CONTEXT}.{Query,Queries,Params,AllParams,FormValue,FormFile,MultipartForm,Body,BodyRaw,Cookies,Get,Path,OriginalURL}`,
    },
    { api: `${CONTEXT}.{*Parser,Bind.*}`, into: 0, whole: true },
    { api: `${FAST}.{QueryArgs,PostArgs,FormValue,FormFile,PostBody,Path,UserValue,Request.{Body,Header}}` },
  ],
  sinks: [
    {
      api: `{${CONTEXT},${FAST}}.{Send,SendString,Write,WriteString,SetBody*}`,
      kind: "html",
      when: [{ matches: HTML_TEXT }],
    },
    { api: `${CONTEXT}.{SendString,JSON}`, kind: "response", deep: true },
    { api: `{${CONTEXT}.Redirect{,.To},${FAST}.Redirect}`, kind: "redirect" },
    ...headerSinks(`${CONTEXT}.Set`),
    { api: `{${CONTEXT},${FAST}}.{SendFile,Download}`, kind: "path" },
    { api: `${CONTEXT}.SaveFile`, kind: "path", argument: 1 },
    { api: `${CONTEXT}.SaveFile`, kind: "upload", argument: 1 },
  ],
  guards: [contentTypeGuard(`${CONTEXT}.Set`, { argument: 1 })],
  behaviours: [{ api: `${CONTEXT}.*`, does: "nothing" }],
  checks: corsHeaderChecks(`${CONTEXT}.Set`),
  examples: [
    examplesIn("handle(c *fiber.Ctx) error", "github.com/gofiber/fiber/v2")(
      "open-redirect",
      [],
      'return c.Redirect(c.Query("next"))',
      'return c.Redirect("/search?q=" + c.Query("q"))',
    ),
  ],
};
