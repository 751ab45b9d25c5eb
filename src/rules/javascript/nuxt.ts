import type { Framework } from "../framework";
import { HTML_TEXT } from "../shared";
import { commandExample } from "./example";

/** Nuxt and Nitro provide h3's helpers with no import. */
const H3 = "{,h3.,#imports.,nitro/h3.}";

export const nuxt: Framework = {
  name: "Nuxt, Nitro and h3",
  aliases: [
    { api: "h3.H3Event", is: "H3Event" },
    { api: `{H3Event.{node.req,req},${H3}toWebRequest}`, is: "HttpRequest" },
    { api: "H3Event.node.res", is: "HttpResponse" },
  ],
  handlers: [
    {
      registeredBy: `${H3}{defineEventHandler,eventHandler,defineHandler,defineCachedEventHandler,cachedEventHandler}`,
      isFirstFunction: true,
      parameters: ["H3Event"],
      // Text is sent as HTML, and an object as JSON.
      returns: [{ kind: "html", when: [{ matches: HTML_TEXT }] }],
    },
  ],
  sources: [
    { api: `${H3}readBody`, structured: true, whole: true },
    {
      api: `${H3}{getQuery,getRouterParam,getRouterParams,getHeader,getHeaders,getRequestHeader,getRequestHeaders,getCookie,parseCookies,readRawBody,readFormData,readMultipartFormData}`,
    },
    { api: `${H3}{getValidatedQuery,getValidatedRouterParams,readValidatedBody}` },
    { api: `{H3Event.{path,context.params,url.searchParams},${H3}getRequestURL.searchParams}` },
  ],
  sinks: [
    { api: `${H3}sendRedirect`, kind: "redirect", argument: 1 },
    { api: `${H3}{proxyRequest,sendProxy,fetchWithEvent}`, kind: "url", argument: 1 },
    { api: "{$fetch,ofetch.{ofetch,$fetch}}{,.raw}", kind: "url" },
  ],
  examples: [
    commandExample(
      [],
      "getQuery(event).folder",
      (statement) => `export default defineEventHandler((event) => {\n  ${statement}\n});`,
    ),
  ],
};
