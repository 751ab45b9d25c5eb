import type { Framework } from "../framework";
import { USER_INPUT } from "../vocabulary";
import { commandExample } from "./example";

const STARLETTE_SOCKET = "{fastapi,fastapi.websockets,starlette.websockets}.WebSocket";

export const messages: Framework = {
  name: "gRPC, WebSockets and job queues",
  handlers: [
    { inherits: "**.*Servicer", named: "* except _*", parameters: [USER_INPUT] },
    { inherits: "channels.generic.websocket.*", named: "{receive,receive_json}", otherParameters: USER_INPUT },
    { inherits: "starlette.endpoints.WebSocketEndpoint", named: "on_receive", parameters: ["Socket", USER_INPUT] },
    { registeredBy: "websockets.**.serve", isFirstFunction: true, parameters: [USER_INPUT] },
    { decorator: "socketio.{Server,AsyncServer}.{on,event}", parameters: ["SessionId", USER_INPUT] },
  ],
  textTypes: ["starlette.datastructures.UploadFile"],
  sources: [
    { api: `${STARLETTE_SOCKET}.{receive_json,iter_json}`, structured: true },
    { api: `${STARLETTE_SOCKET}.{receive,{receive,iter}_{text,bytes},query_params,path_params,cookies}` },
    // A loop over it gives the messages.
    { api: "aiohttp.web.WebSocketResponse", when: [] },
    { api: "quart.websocket.receive{,_json}" },
  ],
  behaviours: [
    { api: "~{delay,s,si,kiq,defer,defer_async}", does: "runJob" },
    { api: "~send", does: "runJob", when: [{ argument: "receiver", has: "object", not: true }] },
    { api: "~apply_async", does: "runPackedJob" },
    { api: "~{enqueue,async_task}", does: "run" },
  ],
  examples: [
    commandExample(
      ["from fastapi import FastAPI, WebSocket"],
      "await socket.receive_text()",
      (statement) =>
        `app = FastAPI()\n\n@app.websocket("/usage")\nasync def usage(socket: WebSocket):\n    ${statement}`,
    ),
    commandExample(
      ["from celery import shared_task"],
      "folder",
      (statement) =>
        `@shared_task\ndef _measure(folder):\n    ${statement}\n\ndef usage(request):\n    _measure.delay(request.GET["folder"])`,
    ),
  ],
};
