import type { RuleId } from "../catalog";
import type { Example } from "../framework";

/** An example whose two versions are the body of a servlet's method. */
export function servletExample(rule: RuleId, imports: string[], vulnerable: string, safe: string): Example {
  const inServlet = (body: string): string =>
    [
      "class Page extends HttpServlet {",
      "  protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {",
      body.replace(/^/gm, "    "),
      "  }",
      "}",
    ].join("\n");
  const setup = ["jakarta.servlet.http.*", ...imports].map((name) => `import ${name};`).join("\n");
  return { rule, setup, vulnerable: inServlet(vulnerable), safe: inServlet(safe) };
}
