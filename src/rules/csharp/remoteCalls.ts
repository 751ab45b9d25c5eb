import type { Example, Framework } from "../framework";
import { TOOL_ARGUMENT, TOOL_ARGUMENTS } from "../toolArguments";
import { USER_INPUT } from "../vocabulary";

function pathExample(header: string, input: string): Example {
  const around = (name: string): string => `${header} =>\n        File.Delete(Path.Combine("notes", ${name}));\n}`;
  return { rule: "path-traversal", vulnerable: around(input), safe: around(`Path.GetFileName(${input})`) };
}

export const remoteCalls: Framework = {
  name: "gRPC, WebSockets, MCP servers and agents' tools",
  handlers: [
    { takes: "ServerCallContext", inherits: "**.*Base", isPublic: true, parameters: [USER_INPUT] },
    { decorator: "{McpServer{Tool,Resource,Prompt},KernelFunction}", otherParameters: TOOL_ARGUMENT },
  ],
  sources: [TOOL_ARGUMENTS, { api: "{WebSocket,**.AcceptWebSocketAsync}.ReceiveAsync", into: 0 }],
  examples: [
    pathExample(
      "public class NoteService : Notes.NotesBase\n{\n    public override void Delete(Note note, ServerCallContext call)",
      "note.Name",
    ),
    pathExample("public class NoteTools\n{\n    [McpServerTool]\n    public static void Delete(string name)", "name"),
  ],
};
