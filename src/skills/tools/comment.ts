import { z } from "zod";
import { pathArg, textArg } from "../args";
import { defineSkill } from "../skill";

const lineArg = z.int().min(1);

const commentPlace = defineSkill({
  name: "comment_place",
  family: "review",
  title: "Place a suppression comment",
  description: "Returns the comment that silences one finding and its line, or why there is none. It changes no file.",
  isUserOnly: true,
  args: z.strictObject({
    code: textArg,
    filename: pathArg,
    extension: z.string().optional(),
    rule: z.string().min(1),
    reason: z.string(),
    line: lineArg,
    otherLines: z.array(lineArg).optional(),
  }),
  async run({ code, filename, ...request }, { signal }) {
    const { withPool } = await import("../../host/workers/pool");
    const input = { ...request, path: filename, text: code };
    const [outcome] = await withPool(signal, (pool) => pool.map("placeComment", [input]));
    if (!outcome || ("failure" in outcome && outcome.failure === "internalError")) throw new Error(outcome?.detail);
    const placement = "output" in outcome ? outcome.output : { refusal: "The file is too complex to check." };
    return { data: { kind: "comment", version: 1, placement }, truncated: false };
  },
});

export const commentSkills = [commentPlace];
