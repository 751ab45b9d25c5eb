import type { Framework } from "../framework";
import { TOOL_ARGUMENT, TOOL_ARGUMENTS, TOOL_CALL } from "../toolArguments";
import { commandExample } from "./example";

const MCP = "@modelcontextprotocol/**";
const parameters = [TOOL_ARGUMENT];

export const agentTools: Framework = {
  name: "MCP servers and agents' tools",
  handlers: [
    { registeredBy: `${MCP}.{tool,registerTool,prompt,registerPrompt}`, depth: 0, parameters },
    { registeredBy: "~{server,mcp,mcpServer}.{tool,registerTool}", depth: 0, parameters },
    { registeredBy: `${MCP}.{resource,registerResource}`, depth: 0, parameters: [TOOL_ARGUMENT, TOOL_ARGUMENT] },
    {
      registeredBy: "~setRequestHandler",
      when: [{ written: "^(CallTool|ReadResource|GetPrompt)RequestSchema$" }],
      parameters: [TOOL_CALL],
    },
    {
      registeredBy: "~setRequestHandler",
      when: [{ matches: "^(tools/call|resources/read|prompts/get)$" }],
      parameters: [TOOL_CALL],
    },
    {
      registeredBy: "{@langchain/core/tools,langchain,langchain/tools,llamaindex,@anthropic-ai/claude-agent-sdk}.tool",
      depth: 0,
      parameters,
    },
    { inherits: "{@langchain/core/tools,langchain/tools}.{Tool,StructuredTool}", named: "_call", parameters },
    // The form that the AI SDK, LangChain, FastMCP and hand-written agents share.
    {
      named: "{execute,handler,func,function,run}",
      heldBeside: ["description", "{parameters,inputSchema,input_schema,schema}"],
      parameters,
    },
  ],
  sources: [TOOL_ARGUMENTS, { api: `${TOOL_CALL}.params` }],
  examples: [
    commandExample(
      ['import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";', 'import { z } from "zod";'],
      "folder",
      (statement) =>
        `new McpServer(about).registerTool("usage", { inputSchema: { folder: z.string() } }, ({ folder }) => {\n  ${statement}\n});`,
    ),
    commandExample(
      ['import { tool } from "ai";', 'import { z } from "zod";'],
      "folder",
      (statement) =>
        `const usage = tool({\n  description: "Measures a folder",\n  inputSchema: z.object({ folder: z.string() }),\n  execute({ folder }) {\n    ${statement}\n  },\n});`,
    ),
  ],
};
