import type { Framework } from "../framework";
import { corsHeaderChecks, htmlBody } from "../shared";
import { examplesIn, functionExample } from "./example";
import { EXPORTED } from "./routers";

const BEEGO = "github.com/{astaxie/beego,beego/beego{,/v*/server/web}}";
const CONTROLLER = `${BEEGO}.Controller`;
const LATEST = "github.com/beego/beego/v2/server/web";
const inAction = examplesIn("(c *Books) Get()", LATEST);

export const beego: Framework = {
  name: "Beego",
  aliases: [
    { api: `{${CONTROLLER}.Ctx,${BEEGO}/context.Context}`, is: "beego.Context" },
    { api: "beego.Context.Request", is: "HttpRequest" },
    { api: "beego.Context.ResponseWriter", is: "HttpResponse" },
  ],
  handlers: [{ inherits: CONTROLLER, named: EXPORTED }],
  sources: [
    { api: `${CONTROLLER}.{GetString,GetStrings,GetFile,GetFiles,Input}` },
    { api: "beego.Context.{GetCookie,Input.{Query,Param,Header,Cookie,RequestBody,URI,URL,Referer,UserAgent}}" },
    { api: `${CONTROLLER}.{ParseForm,Bind*}`, into: 0, whole: true },
  ],
  sinks: [
    ...htmlBody("beego.Context.{WriteString,Output.Body}"),
    { api: `${BEEGO}.Str2html`, kind: "html" },
    { api: `${CONTROLLER}.Redirect`, kind: "redirect" },
    { api: "beego.Context.Redirect", kind: "redirect", argument: 1 },
    { api: "beego.Context.Output.Download", kind: "path" },
    { api: `${CONTROLLER}.SaveToFile`, kind: "path", argument: 1 },
    { api: `${CONTROLLER}.SaveToFile`, kind: "upload", argument: 1 },
    { api: `${CONTROLLER}.SetSession`, kind: "session", argument: 1 },
  ],
  checks: [
    ...corsHeaderChecks("beego.Context.Output.Header"),
    {
      api: `${BEEGO}.**.EnableXSRF`,
      assigned: true,
      rule: "csrf-protection-off",
      when: [{ is: false }],
      uncertain: true,
    },
  ],
  examples: [
    ...[
      inAction(
        "xss",
        [],
        'c.Ctx.WriteString("<h1>" + c.Ctx.Input.Param(":title") + "</h1>")',
        'c.Data["title"] = c.Ctx.Input.Param(":title")',
      ),
      inAction(
        "sql-injection",
        ["github.com/beego/beego/v2/client/orm"],
        'orm.NewOrm().Raw("DELETE FROM books WHERE id = " + c.GetString("id")).Exec()',
        'orm.NewOrm().Raw("DELETE FROM books WHERE id = ?", c.GetString("id")).Exec()',
      ),
    ].map((example) => ({ ...example, setup: `${example.setup}\n\ntype Books struct{ web.Controller }` })),
    functionExample(
      "csrf-protection-off",
      [LATEST],
      "web.BConfig.WebConfig.EnableXSRF = false",
      "web.BConfig.WebConfig.EnableXSRF = true",
    ),
  ],
};
