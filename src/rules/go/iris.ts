import type { Framework } from "../framework";
import { examplesIn } from "./example";
import { ROUTE_METHODS } from "./routers";

const IRIS = "github.com/kataras/iris{,/v*}";
const MACARON = "gopkg.in/macaron.v1";
const CONTEXT = `{${IRIS},${MACARON}}.Context`;
const example = examplesIn("handle(ctx iris.Context)", "github.com/kataras/iris/v12");

export const iris: Framework = {
  name: "Iris and Macaron",
  aliases: [
    { api: `{${IRIS}.Context.Request,${MACARON}.Context.Req}`, is: "HttpRequest" },
    { api: `{${IRIS}.Context.ResponseWriter,${MACARON}.Context.Resp}`, is: "HttpResponse" },
  ],
  handlers: [
    // A form that the route binds is given to the handler after its context and services.
    {
      registeredBy: `${MACARON}.**.${ROUTE_METHODS}`,
      when: [{ argument: "any", api: "github.com/go-macaron/binding.**" }],
      lastParameter: "UserInput",
    },
    { registeredBy: `{${IRIS},${MACARON}}.**.${ROUTE_METHODS}` },
    { registeredBy: `${IRIS}.**.Use`, isMiddleware: true },
  ],
  sources: [
    { api: `${IRIS}.Context.{URLParam*,FormValue*,PostValue*,Params,GetHeader,GetCookie,GetBody,FormFile}` },
    { api: `${IRIS}.Context.Read{JSON,Form,Query,Body}`, into: 0, whole: true },
    { api: `${MACARON}.Context.{Query,QueryTrim,QueryStrings,Params,GetCookie}` },
  ],
  sinks: [
    { api: `${IRIS}.Context.HTML`, kind: "html", argument: "any" },
    { api: `${CONTEXT}.Redirect`, kind: "redirect" },
    { api: `${CONTEXT}.{SendFile,ServeFile}`, kind: "path" },
  ],
  sanitizers: [{ api: `${IRIS}.Context.{URLParam,PostValue,Params.Get}{Int,Uint,Float,Bool}*` }],
  examples: [
    example(
      "xss",
      [],
      'ctx.HTML("<h1>Page %s</h1>", ctx.URLParam("page"))',
      'ctx.HTML("<h1>Page %d</h1>", ctx.URLParamIntDefault("page", 1))',
    ),
    example(
      "path-traversal",
      ["path/filepath"],
      'ctx.ServeFile("files/" + ctx.Params().Get("name"))',
      'ctx.ServeFile("files/" + filepath.Base(ctx.Params().Get("name")))',
    ),
    examplesIn("handle(ctx *macaron.Context)", MACARON)(
      "open-redirect",
      [],
      'ctx.Redirect(ctx.Query("next"))',
      'ctx.Redirect("/search?q=" + ctx.Query("q"))',
    ),
  ],
};
