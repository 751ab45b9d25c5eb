// The routes of frameworks in which they are declared: by annotations, tables, file names and conventions.
import { dialectOfPath, type Language } from "../../languages";
import type { Endpoint } from "../endpoint";
import type { Inspector } from "../inspector";
import { railsRoutes } from "./rails/rails";

const SOURCES: Partial<Record<Language, ((inspector: Inspector) => Endpoint[])[]>> = {
  ruby: [railsRoutes],
};

export function declaredRoutes(inspector: Inspector): Endpoint[] {
  const languages = new Set(inspector.files.flatMap(({ path }) => dialectOfPath(path)?.language ?? []));
  return [...languages].flatMap((language) => SOURCES[language] ?? []).flatMap((source) => source(inspector));
}
