import type { Framework } from "../framework";
import { TOOL_ARGUMENT, TOOL_ARGUMENTS } from "../toolArguments";
import { commandExample } from "./example";

const MCP = "{mcp,fastmcp}.**";
const LANGCHAIN = "{langchain,langchain_core}.**";
const OFFERS = "{tool,resource,prompt,call_tool,read_resource,get_prompt}";
const otherParameters = TOOL_ARGUMENT;

export const agentTools: Framework = {
  name: "MCP servers and agents' tools",
  handlers: [
    { decorator: `${MCP}.${OFFERS}`, otherParameters },
    { decorator: `~{mcp,server,app,agent}.{tool,tool_plain,call_tool,read_resource}`, otherParameters },
    { registeredBy: `${MCP}.{tool,add_tool}`, otherParameters },
    {
      decorator: `{{${LANGCHAIN},crewai.**,smolagents,strands,claude_agent_sdk}.tool,{agents,livekit.agents}.function_tool,pydantic_ai.**.{tool,tool_plain},semantic_kernel.**.kernel_function}`,
      otherParameters,
    },
    {
      registeredBy: `{${LANGCHAIN}.{Tool,{Tool,StructuredTool}.from_function},llama_index.**.FunctionTool.from_defaults}`,
      depth: 0,
      otherParameters,
    },
    { inherits: `{${LANGCHAIN},crewai.**}.BaseTool`, named: "{_run,_arun}", otherParameters },
  ],
  textTypes: ["pathlib.Path"],
  sources: [TOOL_ARGUMENTS],
  examples: [
    commandExample(
      ["from mcp.server.fastmcp import FastMCP"],
      "folder",
      (statement) => `disk = FastMCP("disk")\n\n@disk.tool()\ndef usage(folder: str):\n    ${statement}`,
    ),
    commandExample(
      ["from langchain_core.tools import tool"],
      "folder",
      (statement) => `@tool\ndef usage(folder: str):\n    ${statement}`,
    ),
  ],
};
