import type { Framework } from "../framework";
import { TOOL_ARGUMENT, TOOL_ARGUMENTS, TOOL_CALL } from "../toolArguments";
import { examplesIn } from "./example";

const CONNECT = "{connectrpc.com/connect,github.com/bufbuild/connect-go}";
const MCP_GO = "github.com/mark3labs/mcp-go";
const MCP_SDK = "github.com/modelcontextprotocol/go-sdk/mcp";
const CALL = `{${MCP_GO}/mcp,${MCP_SDK}}.{CallTool,ReadResource,GetPrompt}Request`;

function pathExample(signature: string, library: string, input: string) {
  return examplesIn(signature, "context", "os", "path/filepath")(
    "path-traversal",
    [library],
    `os.Remove(filepath.Join("notes", ${input}))`,
    `os.Remove(filepath.Join("notes", filepath.Base(${input})))`,
  );
}

export const remoteCalls: Framework = {
  name: "Connect and MCP servers",
  aliases: [{ api: CALL, is: TOOL_CALL }],
  handlers: [
    { registeredBy: `${MCP_SDK}.AddTool`, parameters: ["context.Context", TOOL_CALL, TOOL_ARGUMENT] },
    { registeredBy: `${MCP_GO}/mcp.NewTypedToolHandler`, parameters: ["context.Context", TOOL_CALL, TOOL_ARGUMENT] },
    { registeredBy: `{${MCP_GO}/server,${MCP_SDK}}.**.Add{Tool,Resource,ResourceTemplate,Prompt}` },
  ],
  sources: [
    TOOL_ARGUMENTS,
    { api: `${CONNECT}.{Request.{Msg,Header},ClientStream.Msg,BidiStream.Receive}` },
    { api: `${TOOL_CALL}.{Params,GetArguments,GetRawArguments,{Get,Require}String{,Slice}}` },
    { api: `${TOOL_CALL}.BindArguments`, into: 0 },
    { api: `${MCP_GO}/mcp.Parse{String,StringMap,Argument}` },
  ],
  examples: [
    pathExample(
      "(s *server) Delete(ctx context.Context, call *connect.Request[pb.Note])",
      "connectrpc.com/connect",
      "call.Msg.Name",
    ),
    pathExample("remove(ctx context.Context, call mcp.CallToolRequest)", `${MCP_GO}/mcp`, 'call.GetString("name", "")'),
  ],
};
