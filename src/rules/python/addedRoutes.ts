import type { Framework } from "../framework";
import { USER_INPUT } from "../vocabulary";
import { commandExample } from "./example";

const METHODS = "get,post,put,patch,delete";
const FLASK_ROUTE = `{flask,quart}.{Flask,Quart,Blueprint}.{route,${METHODS}}`;
const otherParameters = USER_INPUT;

/** `app.get(path)(view)` and its like, which a project's own layer uses where others write a decorator. */
export const addedRoutes: Framework = {
  name: "Routes that are added by a call",
  handlers: [
    {
      registeredBy: `fastapi.{FastAPI,APIRouter}.{${METHODS},api_route,add_api_route,add_api_websocket_route}`,
      depth: 0,
      isFirstFunction: true,
      otherParameters,
    },
    { registeredBy: FLASK_ROUTE, depth: 0, isFirstFunction: true, otherParameters },
    { decorator: FLASK_ROUTE, otherParameters },
    { registeredBy: "starlette.routing.Route", depth: 0, isFirstFunction: true, parameters: ["HttpRequest"] },
  ],
  examples: [
    commandExample(
      ["from fastapi import FastAPI"],
      "folder",
      (statement) => `def _usage(folder: str):\n    ${statement}\n\nFastAPI().add_api_route("/usage", _usage)`,
    ),
  ],
};
