import type { FlowRule } from "../rule";

/** What a client sends, has stored earlier, or puts into an archive. */
export const FROM_CLIENT: FlowRule["from"] = { input: "high", record: "medium", archive: "medium" };
