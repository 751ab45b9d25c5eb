import assert from "node:assert/strict";
import { mapFiles } from "../project";

const LEVELS = { public: "public", user: "authenticated", admin: "privileged", unknown: "unknown" };

/** The last part of each route's path starts with who may call it: `/public`, `/user2`, `/admin-list`, `/unknown`. */
export async function checkAccess(files: Record<string, string>, options = {}) {
  const result = await mapFiles(files, options);
  const levelIn = (text: string) => [...text.matchAll(/\/(public|user|admin|unknown)[^/]*(\/\{\w+\})?\/?$/g)][0]?.[1];
  const expected = Object.fromEntries(result.listed.map((route) => [route, LEVELS[levelIn(route)]]));
  assert.ok(result.listed.length > 0, "No route was listed");
  assert.deepEqual(result.access, expected);
  return result;
}

/** Each line that has a finding which counts ends in `! RULE`. */
export async function checkFindings(files: Record<string, string>, options = {}) {
  const result = await mapFiles(files, options);
  const expected = Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, index) => {
      const rule = / ! ([a-z-]+)$/.exec(line)?.[1];
      return rule ? `${path}:${index + 1} ${rule}` : [];
    }),
  );
  assert.ok(result.listed.length > 0, "No route was listed");
  assert.deepEqual(result.found.toSorted(), expected.toSorted());
  return result;
}

export function guardsOf({ routes }: Awaited<ReturnType<typeof mapFiles>>, path: string): string[] {
  const guards = routes.find((route) => route.path === path)?.guards ?? [];
  return guards.map(({ checks, name, demands }) => [checks, name, ...demands].join(" "));
}
