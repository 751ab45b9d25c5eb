import type { Example, Framework } from "../framework";
import { TOOL_ARGUMENT, TOOL_ARGUMENTS, TOOL_CALL } from "../toolArguments";
import { USER_INPUT } from "../vocabulary";

const SPRING = "org.springframework";
const otherParameters = USER_INPUT;

/** `header` opens a class and a method, in which `input` is what the client sent. */
function pathExample(imported: string, header: string, input: string): Example {
  const around = (name: string): string => `${header} {\n    Files.delete(Path.of("notes").resolve(${name}));\n  }\n}`;
  return {
    rule: "path-traversal",
    setup: `import java.nio.file.*;\nimport ${imported};`,
    vulnerable: around(input),
    safe: around(`Path.of(${input}).getFileName()`),
  };
}

export const messages: Framework = {
  name: "gRPC, WebSockets, uploads and agents' tools",
  aliases: [{ api: "io.modelcontextprotocol.**.CallToolRequest", is: TOOL_CALL }],
  handlers: [
    { inherits: "**.*ImplBase", takes: "StreamObserver", parameters: [USER_INPUT] },
    { decorator: `${SPRING}.messaging.**.{Message,Subscribe}Mapping`, otherParameters },
    { decorator: "{javax,jakarta}.websocket.OnMessage", otherParameters },
    {
      decorator: `{${SPRING}.ai,org.springaicommunity.mcp,dev.langchain4j,io.quarkiverse.mcp}.**.{Tool,McpTool,McpResource,McpPrompt}`,
      otherParameters: TOOL_ARGUMENT,
    },
    {
      registeredBy: "io.modelcontextprotocol.**.{callHandler,toolCall}",
      parameters: ["McpExchange", TOOL_CALL],
    },
    {
      registeredBy: "io.modelcontextprotocol.**.{tool,SyncToolSpecification,AsyncToolSpecification}",
      parameters: ["McpExchange", TOOL_ARGUMENT],
    },
  ],
  sources: [
    TOOL_ARGUMENTS,
    { api: `${TOOL_CALL}.arguments` },
    { api: `${SPRING}.web.socket.{Text,Binary,WebSocket}Message.getPayload` },
    { api: `${SPRING}.web.reactive.socket.WebSocketSession.receive` },
    { api: "org.apache.commons.{fileupload,fileupload2}.**.{parseRequest,parseParameterMap,getItemIterator}" },
  ],
  sinks: [
    { api: "{org.apache.commons.{fileupload,fileupload2}.**,{javax,jakarta}.servlet.http.Part}.write", kind: "path" },
  ],
  examples: [
    pathExample(
      "io.grpc.stub.StreamObserver",
      "class Notes extends NotesGrpc.NotesImplBase {\n  public void delete(Note note, StreamObserver<Done> done)",
      "note.getName()",
    ),
    pathExample(
      `${SPRING}.ai.tool.annotation.Tool`,
      'class Notes {\n  @Tool(description = "Deletes a note")\n  void delete(String name)',
      "name",
    ),
  ],
};
