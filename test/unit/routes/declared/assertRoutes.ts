import assert from "node:assert/strict";
import { mapFiles } from "../project";

/** `expected` has a line for every route, as in `GET /notes/{id} authenticated`. */
export async function assertRoutes(files: Record<string, string>, expected: string): Promise<void> {
  const { routes } = await mapFiles(files);
  const found = routes.map(({ method, path, access }) => `${method} ${path} ${access}`);
  const lines = expected.trim().split(/\s*\n\s*/);
  assert.deepEqual(found.sort(), lines.sort());
}
