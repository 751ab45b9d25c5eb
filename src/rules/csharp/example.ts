import type { RuleId } from "../catalog";
import type { Example } from "../framework";

/** An example whose two versions are the body of a controller's action with these parameters. */
export function actionExample(rule: RuleId, parameters: string, vulnerable: string, safe: string): Example {
  const inAction = (body: string): string =>
    [
      "public class PageController(ShopContext db) : Controller",
      "{",
      `    public async Task<IActionResult> Handle(${parameters})`,
      "    {",
      body.replace(/^/gm, "        "),
      ...(/^return /m.test(body) ? [] : ["        return Ok();"]),
      "    }",
      "}",
    ].join("\n");
  return { rule, vulnerable: inAction(vulnerable), safe: inAction(safe) };
}
