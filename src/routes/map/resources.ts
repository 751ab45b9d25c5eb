import { fullPath } from "../paths";

/** The last piece names a resource, such as `notes` or `notes.comments`. `{}` in `action` is its record. */
export function resourcePath(pieces: readonly string[], action: string): string {
  const names = (pieces.at(-1) ?? "").split(".");
  const nested = names.flatMap((name, position) => (position < names.length - 1 ? [name, parameterOf(name)] : name));
  return fullPath(...pieces.slice(0, -1), ...nested, action.replace("{}", parameterOf(names.at(-1) ?? "")));
}

function parameterOf(resource: string): string {
  const plural = resource.slice(resource.lastIndexOf("/") + 1).replaceAll("-", "_");
  return `{${plural.replace(/ies$/, "y").replace(/(ss|sh|ch|x)es$|(?<!s)s$/, "$1")}}`;
}
