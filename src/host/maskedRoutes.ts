import type { Document } from "../core/document";
import { oneLine, shorten } from "../core/text";
import type { MaskedView } from "../workspace/maskedView";

const MAX_PATH_LENGTH = 300;

/** A path is made of constants, and a webhook's may hold a secret. `declaring` are the files that declare the routes. */
export async function withMaskedPaths<Route extends { path: string }>(
  routes: readonly Route[],
  declaring: readonly Document[],
  view: MaskedView,
): Promise<Route[]> {
  if (routes.length === 0) return [];
  const text = routes.map(({ path }) => oneLine(path)).join("\n");
  const paths = (await view.ofText(text, { about: [...new Set(declaring)] })).split("\n");
  return routes.map((route, at) => ({ ...route, path: shorten(paths[at] ?? "", MAX_PATH_LENGTH) }));
}
