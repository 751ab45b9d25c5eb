import type { Framework } from "../framework";
import { handlerExample } from "./example";

const CHI = "github.com/go-chi/chi{,/v*}";
const GORILLA = "github.com/gorilla";
const ROUTER = "github.com/julienschmidt/httprouter";
const SOCKET = `{${GORILLA},nhooyr.io,github.com/coder}/websocket.**`;

/** The name of a method that a framework can call. Those of package `main` count, though they are private to any importer. */
export const EXPORTED = "{A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T,U,V,W,X,Y,Z}*";
export const ROUTE_METHODS = "{Get,Post,Put,Patch,Delete,Head,Options,All,Method,MethodFunc,Handle,HandleFunc}";

export const routers: Framework = {
  name: "Chi, Gorilla, httprouter and middleware",
  handlers: [
    { registeredBy: `${CHI}.**.${ROUTE_METHODS}` },
    { registeredBy: `{${GORILLA}/mux,${ROUTER}}.**.{GET,POST,PUT,PATCH,DELETE,Handle,Handler,HandleFunc,HandlerFunc}` },
    { registeredBy: `{${CHI},${GORILLA}/mux}.**.Use`, isMiddleware: true },
  ],
  sources: [
    { api: `{${CHI}.{URLParam,URLParamFromCtx,RouteContext.URLParam},${GORILLA}/mux.Vars}` },
    { api: `${ROUTER}.{Params,ParamsFromContext}.ByName` },
    { api: `${SOCKET}.{ReadMessage,NextReader}` },
    { api: `${SOCKET}.ReadJSON`, into: 0, whole: true },
    { api: "github.com/go-chi/render.{Bind,Decode,DecodeJSON}", into: 1, whole: true },
  ],
  sinks: [
    { api: "github.com/go-chi/render.HTML", kind: "html", argument: 2 },
    { api: `${GORILLA}/sessions.**.Values.*`, kind: "session", assigned: true },
  ],
  behaviours: [
    {
      api: `{${GORILLA}/schema,github.com/go-playground/form{,/v*}}.**.Decode`,
      does: "receiver",
      subject: 1,
      marks: "whole",
      into: 0,
    },
    { api: `${GORILLA}/sessions.**`, does: "nothing" },
  ],
  checks: [
    { api: "github.com/{rs,go-chi}/cors.AllowAll", rule: "permissive-cors", uncertain: true },
    ...[true, false].map((assigned) => ({
      api: "**.{AllowOrigins,AllowedOrigins}",
      assigned,
      rule: "permissive-cors" as const,
      when: [{ matches: String.raw`(^| )(https?://)?\*( |$)` }],
      uncertain: true,
    })),
    { api: "**.{StaticConfig,Static,Config}.Browse", assigned: true, rule: "directory-listing", when: [{ is: true }] },

    {
      api: `${GORILLA}/{sessions.NewCookieStore,securecookie.New,csrf.Protect}`,
      rule: "hardcoded-secret",
      when: [{ has: "constant" }],
      secret: { argument: 0 },
    },
  ],
  examples: [
    handlerExample(
      "path-traversal",
      ["github.com/go-chi/chi/v5", "path/filepath"],
      'http.ServeFile(w, r, filepath.Join("files", chi.URLParam(r, "*")))',
      'http.ServeFile(w, r, filepath.Join("files", filepath.Clean("/"+chi.URLParam(r, "*"))))',
    ),
    handlerExample(
      "hardcoded-secret",
      ["github.com/gorilla/sessions", "os"],
      'store = sessions.NewCookieStore([]byte("keep this to yourself"))',
      'store = sessions.NewCookieStore([]byte(os.Getenv("SESSION_KEY")))',
    ),
  ],
};
