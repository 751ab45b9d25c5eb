import type { Framework, TextCheck } from "../framework";

/** A page's controls are declared in its markup, so their kinds are known only by the prefixes of their names. */
const PAGE = "{Page,UserControl,MasterPage}";
const INPUTS = `{TextBox,HiddenField,HtmlInput*,HtmlTextArea,${PAGE}.{txt*,tb*,hdn*,hf*,TextBox*,*TextBox,*Box,*Input}}`;
const OUTPUTS = `{Label,Literal,HyperLink,LinkButton,CheckBox,RadioButton,TableCell,${PAGE}.{lbl*,lit*,lt*,Label*,label*,Literal*,*Label,*Literal}}`;

function setting(rule: TextCheck["rule"], pattern: RegExp): TextCheck {
  return { rule, file: /(^|\/)web(\.release)?\.config$/, pattern };
}

export const webForms: Framework = {
  name: "Web Forms and web.config",
  handlers: [{ inherits: PAGE, named: "{Page_Load,*_Click}" }],
  sources: [{ api: `${INPUTS}.{Text,Value}` }, { api: `{FileUpload,${PAGE}.*}.{FileName,PostedFile,FileContent}` }],
  sinks: [
    { api: `{${OUTPUTS}.Text,{Table,Calendar,GridView}.Caption,**.InnerHtml}`, kind: "html", assigned: true },
    { api: "LiteralControl", kind: "html" },
    { api: "**.Register{Startup,ClientScriptBlock}{,Script}", kind: "html", argument: [1, 2] },
  ],
  textChecks: [
    setting("debug-mode", /<(?:compilation\s[^<>]*\bdebug|trace\s[^<>]*\benabled)="true"/gi),
    setting("error-exposure", /<customErrors\s[^<>]*\bmode="Off"/gi),
    setting("directory-listing", /<directoryBrowse\s+enabled="true"/gi),
    setting("insecure-cookie", /\brequireSSL="false"/gi),
    setting("script-readable-cookie", /\bhttpOnlyCookies="false"/gi),
    setting("header-injection", /\benableHeaderChecking="false"/gi),
    setting("weak-password-storage", /\bpasswordFormat="(?:Clear|MD5|SHA1)"/gi),
    { rule: "template-escaping-off", file: /(\.aspx|(^|\/)web\.config)$/, pattern: /\bvalidateRequest="false"/gi },
    { rule: "unsafe-deserialization", file: /(\.aspx|(^|\/)web\.config)$/, pattern: /\benableViewStateMac="false"/gi },
    {
      rule: "xss",
      file: /\.as[pc]x$/,
      pattern: /<%(?:=|\s*Response\.Write\()\s*Request(?:\.(?:QueryString|Form|Params|Cookies))?\[[^%]*%>/g,
    },
  ],
  examples: [
    {
      rule: "xss",
      vulnerable:
        'public partial class Search : Page\n{\n    protected void Page_Load(object sender, EventArgs e) => lblQuery.Text = Request["q"];\n}',
      safe: 'public partial class Search : Page\n{\n    protected void Page_Load(object sender, EventArgs e) => lblQuery.Text = Server.HtmlEncode(Request["q"]);\n}',
    },
    {
      rule: "error-exposure",
      file: "web.config",
      vulnerable: '<customErrors mode="Off" />',
      safe: '<customErrors mode="RemoteOnly" />',
    },
  ],
};
