import type { Framework } from "../framework";
import { examplesIn, functionExample } from "./example";
import { cookieChecks } from "./netHttp";

const ECHO = "github.com/labstack/echo{,/v*}";
const CONTEXT = `${ECHO}.Context`;
const LATEST = "github.com/labstack/echo/v4";
const example = examplesIn("handle(c echo.Context) error", LATEST);

export const echo: Framework = {
  name: "Echo",
  aliases: [
    { api: `${CONTEXT}.Request`, is: "HttpRequest" },
    { api: `{${CONTEXT}.Response,HttpResponse.Writer}`, is: "HttpResponse" },
  ],
  handlers: [
    { registeredBy: `${ECHO}.**.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any,Add,Match}` },
    { registeredBy: `${ECHO}.**.{Use,Pre}`, isMiddleware: true },
  ],
  sources: [
    {
      api: `${CONTEXT}.{Param,ParamValues,QueryParam,QueryParams,QueryString,FormValue,FormParams,FormFile,MultipartForm,Cookie,Cookies}`,
    },
    { api: `${CONTEXT}.Bind`, into: 0, whole: true },
    { api: `${ECHO}.{QueryParams,PathParams,FormField}Binder.**.{,Must}String{,s}`, into: 1 },
  ],
  sinks: [
    { api: `${CONTEXT}.{HTML,HTMLBlob}`, kind: "html", argument: 1 },
    { api: `${CONTEXT}.Blob`, kind: "html", argument: 2, when: [{ argument: 1, matches: "html" }] },
    { api: `{${CONTEXT}.{String,JSON*,XML*},${ECHO}.NewHTTPError}`, kind: "response", argument: 1, deep: true },
    { api: `${CONTEXT}.Redirect`, kind: "redirect", argument: 1 },
    { api: `${CONTEXT}.{File,Attachment,Inline}`, kind: "path" },
  ],
  behaviours: [{ api: `${CONTEXT}.*`, does: "nothing" }],
  checks: [
    ...cookieChecks(`${CONTEXT}.SetCookie`, 0),
    { api: `${ECHO}/middleware.CORS`, rule: "permissive-cors", when: [{ not: true }], uncertain: true },
    { api: `${ECHO}.{New,Echo}.Debug`, assigned: true, rule: "debug-mode", when: [{ is: true }] },
    { api: `${ECHO}/middleware.JWT`, rule: "hardcoded-secret", when: [{ has: "constant" }], secret: { argument: 0 } },
  ],
  examples: [
    example(
      "xss",
      [],
      'return c.HTML(200, "<p>"+c.QueryParam("name")+"</p>")',
      'return c.String(200, "Hello "+c.QueryParam("name"))',
    ),
    functionExample(
      "directory-listing",
      [`${LATEST}/middleware`],
      'e.Use(middleware.StaticWithConfig(middleware.StaticConfig{Root: "files", Browse: true}))',
      'e.Use(middleware.StaticWithConfig(middleware.StaticConfig{Root: "files"}))',
    ),
  ],
};
