import type { Framework } from "../framework";
import { HOLE, INPUT } from "../vocabulary";
import { handlerExample } from "./example";
import { TO_RESPONSE } from "./netHttp";

const TRUSTED = "html/template.{HTML,HTMLAttr,JS,JSStr,URL,CSS,Srcset}";
const MADE_SAFE =
  "{html.*,*/template.*Escape*,**.Sanitize*,encoding/json.**,strconv.*,{bytes,strings}.{Buffer,Builder}.*}";

export const templates: Framework = {
  name: "Go's templates",
  sinks: [
    { api: TRUSTED, kind: "html" },
    { api: "{html,text}/template.**.Parse", kind: "template" },
    { api: "{html,text}/template{,.**}.{ParseFiles,ParseGlob}", kind: "path", argument: "any" },
    { api: "github.com/flosch/pongo2{,/v*}.**.{FromString,FromBytes}", kind: "template" },
    // Unlike html/template, it escapes nothing.
    {
      api: "text/template.**.{Execute,ExecuteTemplate}",
      kind: "html",
      argument: "last",
      deep: true,
      when: [TO_RESPONSE],
    },
  ],
  sanitizers: [{ api: "github.com/microcosm-cc/bluemonday.**.Sanitize*", for: ["html"] }],
  behaviours: [
    { api: "{html,text}/template.Must", does: "first" },
    {
      api: "text/template.**.{Execute,ExecuteTemplate}",
      when: [{ api: "{bytes,strings}.*" }],
      does: "convert",
      subject: 1,
      into: 0,
    },
    { api: "{html,text}/template.**.{New,Funcs,Lookup,Execute*}", does: "nothing" },
  ],
  checks: [
    {
      api: "html/template.{HTML,HTMLAttr,JS}",
      rule: "template-escaping-off",
      when: [
        { matches: `[${INPUT}${HOLE}]` },
        { api: MADE_SAFE, not: true },
        { written: "saniti[sz]e|escape|safe|clean|render|^Itoa$", not: true },
      ],
      uncertain: true,
    },
  ],
  examples: [
    handlerExample(
      "template-injection",
      ["html/template"],
      'page, _ := template.New("page").Parse("<p>" + r.FormValue("name") + "</p>")\npage.Execute(w, nil)',
      'page, _ := template.New("page").Parse("<p>{{.}}</p>")\npage.Execute(w, r.FormValue("name"))',
    ),
    handlerExample(
      "template-escaping-off",
      ["html/template"],
      "template.Must(pages.Clone()).Execute(w, template.HTML(latestComment()))",
      "template.Must(pages.Clone()).Execute(w, latestComment())",
    ),
    handlerExample(
      "xss",
      ["text/template"],
      'template.Must(template.ParseFiles("page.html")).Execute(w, r.FormValue("name"))',
      'template.Must(template.ParseFiles("page.html")).Execute(w, template.HTMLEscapeString(r.FormValue("name")))',
    ),
  ],
};
