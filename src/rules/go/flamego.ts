import type { Framework } from "../framework";
import { examplesIn } from "./example";

const FLAMEGO = "github.com/flamego/flamego";
const CONTEXT = `${FLAMEGO}.Context`;

export const flamego: Framework = {
  name: "Flamego",
  aliases: [
    { api: `${CONTEXT}.Request`, is: "HttpRequest" },
    { api: `${CONTEXT}.ResponseWriter`, is: "HttpResponse" },
  ],
  handlers: [
    { registeredBy: `${FLAMEGO}.**.{Get,Post,Put,Patch,Delete,Head,Options,Any,Route,Routes}` },
    { registeredBy: `${FLAMEGO}.**.Use`, isMiddleware: true },
  ],
  sources: [{ api: `${CONTEXT}.{Param,Params,Query,QueryTrim,QueryStrings,QueryUnescape,Cookie}` }],
  sinks: [{ api: `${CONTEXT}.Redirect`, kind: "redirect" }],
  examples: [
    examplesIn("handle(c flamego.Context)", FLAMEGO)(
      "open-redirect",
      [],
      'c.Redirect(c.Query("next"))',
      'c.Redirect("/notes/" + c.Query("note"))',
    ),
  ],
};
