import { once } from "node:events";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../package.json";
import type { Family } from "../core/settings";
import { estimateTokens } from "../core/tokens";
import type { Progress } from "../core/work";
import { fitEnvelope } from "../skills/fitEnvelope";
import { inputSchemaOf, offeredTools } from "../skills/registry";
import { SkillRunner } from "../skills/runner";
import { checkLog } from "./destinations";
import { type HostOptions, terminalHost } from "./host";

export interface McpOptions extends HostOptions {
  enable: Family[];
  agentMode?: string;
}

// MCP gives a server no budget, and common clients refuse results much above this.
const RESULT_TOKENS = 20_000;

/** Serves until the client closes standard input, which also cancels whatever is running. */
export async function serveMcp(options: McpOptions): Promise<void> {
  await checkLog(options);
  const host = terminalHost(options, {
    agentAppSkillsEnabled: true,
    agentAppSkills: Object.fromEntries(options.enable.map((family) => [family, true])),
    agentMode: options.agentMode,
  });
  const runner = new SkillRunner(host);
  // The SDK's higher-level server validates arguments itself, which would keep bad calls out of the audit log.
  const server = new Server({ name: "assay", version }, { capabilities: { tools: {} } });

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: offeredTools(host.settings()).map((skill) => ({
      name: skill.name,
      title: skill.title,
      description: skill.description,
      inputSchema: inputSchemaOf(skill),
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const onProgress = ({ message }: Progress) => {
      if (progressToken === undefined) return;
      const notification = { progressToken, progress: ++progress, message };
      sendNotification({ method: "notifications/progress", params: notification }).catch(() => undefined);
    };
    const whole = await runner.call({ name: params.name, args: params.arguments, caller: "agent", signal, onProgress });
    const envelope = await fitEnvelope(whole, RESULT_TOKENS, estimateTokens);
    return {
      content: [{ type: "text", text: JSON.stringify(envelope) }],
      structuredContent: envelope,
      isError: !envelope.ok,
    };
  });

  await server.connect(new StdioServerTransport());
  await once(process.stdin, "end");
  await server.close();
}
