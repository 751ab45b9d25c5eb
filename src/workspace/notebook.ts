import { z } from "zod";
import { Document, type Region } from "../core/document";

const notebookSchema = z.object({
  metadata: z.object({ language_info: z.object({ file_extension: z.string().optional() }).optional() }).optional(),
  cells: z.array(z.object({ cell_type: z.string(), source: z.union([z.string(), z.array(z.string())]) })),
});

/** The code cells as one text. Outputs and prose are left out. */
export function readNotebook(path: string, json: string): Document | undefined {
  const notebook = notebookSchema.safeParse(parseJson(json)).data;
  if (!notebook) return undefined;
  const lines: string[] = [];
  const regions: Region[] = [];
  for (const [index, cell] of notebook.cells.entries()) {
    if (cell.cell_type !== "code") continue;
    regions.push({ textLine: lines.length + 1, line: 1, cell: index + 1 });
    const source = [cell.source].flat().join("");
    for (const line of source.split(/\r\n?|\n/)) lines.push(line);
  }
  const extension = notebook.metadata?.language_info?.file_extension ?? ".py";
  return new Document(path, lines.join("\n"), { regions, extension });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
