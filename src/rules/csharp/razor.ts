import type { Framework } from "../framework";
import { outsideComments } from "../shared";
import { actionExample } from "./example";

const file = /\.(cshtml|razor)$/;

const inCode = (pattern: RegExp): RegExp => outsideComments(pattern, String.raw`@\*`, String.raw`\*@`);

export const razor: Framework = {
  name: "Razor and other .NET templates",
  sinks: [
    {
      api: "{**.Razor.{RunCompile,Compile,Parse},RazorEngine.Compile*,Handlebars.Compile,Template.Parse}",
      kind: "template",
    },
    { api: "**.CompileRenderStringAsync", kind: "template", argument: 1 },
  ],
  textChecks: [
    { rule: "xss", file, pattern: inCode(/\bHtml\.Raw\((?![^\n]*Encode)[^()\n]*\bRequest(?:\.\w+)?\[[^\n]*?\)/g) },
    {
      rule: "template-escaping-off",
      file,
      // Constants, JSON, translations, addresses and what was encoded or sanitised are left alone.
      pattern: inCode(
        /(?:\bHtml\.Raw\(|\(MarkupString\)|\bnew (?:Html|Markup)String\()(?!\s*(?:@?"[^"\n]*"\s*\)|Url\.|T\(|\w*[Ll]ocalizer\[|[^\n]{0,80}(?:Json|Encode|Saniti[sz]e|Resources?\.)))[^\n<]{1,200}/g,
      ),
    },
  ],
  examples: [
    {
      rule: "template-escaping-off",
      file: "Page.cshtml",
      vulnerable: "<p>@Html.Raw(Model.Comment)</p>",
      safe: "@* @Html.Raw(Model.Comment) *@\n<p>@Model.Comment</p>",
    },
    {
      rule: "xss",
      file: "Page.cshtml",
      vulnerable: '<p>@Html.Raw(Context.Request.Query["q"])</p>',
      safe: '<p>@Context.Request.Query["q"]</p>',
    },
    actionExample(
      "template-injection",
      "string name",
      'return Ok(Engine.Razor.RunCompile("Hello " + name, "greeting"));',
      'return Ok(Engine.Razor.RunCompile("Hello @Model.Name", "greeting", null, new { Name = name }));',
    ),
  ],
};
