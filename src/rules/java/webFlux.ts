import type { Framework } from "../framework";
import { HTML_TEXT } from "../shared";
import { PUBLISHER } from "./reactor";

const SPRING = "org.springframework";
const FUNCTIONAL = `${SPRING}.web.{reactive.function.server,servlet.function}`;
const REQUEST = "ServerRequest";
const EXCHANGE = `${SPRING}.web.server.ServerWebExchange`;
const HTTP_REQUEST = `${SPRING}.http.server.reactive.ServerHttpRequest`;
const URI_BUILDER = `${SPRING}.web.util.UriComponentsBuilder`;
const FILE_PART = `${SPRING}.http.codec.multipart.FilePart`;

const inRouter = (path: string): string => `class Assets {
  RouterFunction<ServerResponse> routes() {
    return RouterFunctions.route()
        .GET("/assets", request -> ServerResponse.ok().bodyValue(new FileSystemResource(${path})))
        .build();
  }
}`;

export const webFlux: Framework = {
  name: "Spring WebFlux and router functions",
  aliases: [
    { api: `${FUNCTIONAL}.ServerRequest`, is: REQUEST },
    { api: `${REQUEST}.exchange`, is: "ServerWebExchange" },
    { api: EXCHANGE, is: "ServerWebExchange" },
    { api: `{${HTTP_REQUEST},ServerWebExchange.getRequest}`, is: "ServerHttpRequest" },
    {
      api: `{${REQUEST}.{bodyToMono,bodyToFlux,formData,multipartData,bind},ServerWebExchange.get{Form,Multipart}Data}`,
      is: PUBLISHER,
    },
  ],
  handlers: [
    { registeredBy: `${FUNCTIONAL}.**.{route,andRoute}`, isFirstFunction: true, parameters: [REQUEST] },
    // Builders that document their routes, as springdoc's does, have the same methods.
    { registeredBy: "**.{GET,POST,PUT,PATCH,DELETE}", isFirstFunction: true, parameters: [REQUEST] },
    { inherits: `${FUNCTIONAL}.HandlerFunction`, named: "handle" },
  ],
  textTypes: [FILE_PART],
  sources: [
    {
      api: `${REQUEST}.{pathVariable,pathVariables,queryParam,queryParams,param,params,headers,cookies,path,body,bodyToMono,bodyToFlux,formData,multipartData,bind}`,
    },
    { api: "ServerWebExchange.get{Form,Multipart}Data" },
    { api: "ServerHttpRequest.{getQueryParams,getHeaders,getCookies,getPath,getBody}" },
  ],
  sinks: [
    { api: `${FUNCTIONAL}.ServerResponse.{temporaryRedirect,permanentRedirect,seeOther}`, kind: "redirect" },
    { api: `${FUNCTIONAL}.ServerResponse.**.{bodyValue,body}`, kind: "html", when: [{ matches: HTML_TEXT }] },
    { api: `${SPRING}.{core.io.{PathResource,FileUrlResource},util.ResourceUtils.getFile}`, kind: "path" },
    { api: `${SPRING}.core.io.{*ResourceLoader.getResource,*Resource.createRelative}`, kind: "path", from: ["input"] },
    { api: `${SPRING}.util.FileSystemUtils.deleteRecursively`, kind: "path" },
    // A stream does not say the type of its parts, but the argument does.
    { api: "**.transferTo", kind: "path", when: [{ api: "{java.nio.file.**,java.io.File}" }] },
    {
      api: `${SPRING}.core.io.buffer.DataBufferUtils.write`,
      kind: "path",
      argument: 1,
      when: [{ argument: 1, api: "java.nio.file.**" }],
    },
    {
      api: `{${SPRING}.web.**.{WebClient,RestClient}.{create,**.baseUrl},reactor.netty.http.client.**.uri}`,
      kind: "url",
    },
  ],
  // It starts with a slash, so behind a base address it cannot choose the host.
  sanitizers: [{ api: `{${REQUEST}.path,ServerHttpRequest.getPath}`, for: ["url"] }],
  behaviours: [
    { api: `${URI_BUILDER}.from{UriString,HttpUrl,Uri}`, does: "receiver", subject: 0 },
    // None of these can change the host.
    {
      api: `${URI_BUILDER}.**.{path,pathSegment,replacePath,query*,replaceQuery*,fragment,encode,build,buildAndExpand,toUri,toUriString}`,
      does: "receiver",
    },
    { api: `{${REQUEST},ServerWebExchange,${FUNCTIONAL}.ServerResponse.**}.*`, does: "nothing" },
  ],
  examples: [
    {
      rule: "path-traversal",
      setup: `import java.nio.file.Path;\nimport ${SPRING}.core.io.FileSystemResource;\nimport ${SPRING}.web.reactive.function.server.*;`,
      vulnerable: inRouter('"assets/" + request.queryParam("file").orElseThrow()'),
      safe: inRouter('"assets/" + Path.of(request.queryParam("file").orElseThrow()).getFileName()'),
    },
  ],
};
