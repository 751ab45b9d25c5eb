// The routes of frameworks in which they are declared: by annotations, tables, file names and conventions.
import { dialectOfPath, type Language } from "../../languages";
import { PHP_PAGES } from "../../rules/routing/phpApplications";
import type { Endpoint } from "../endpoint";
import type { Inspector } from "../inspector";
import { nestRoutes } from "./annotated/nest";
import { aspNetRoutes } from "./aspNet/controllers";
import { importing } from "./callers";
import { djangoRoutes } from "./django/urls";
import { fileRoutes, serverActions } from "./fileRoutes";
import { remoteCallRoutes } from "./grpc/services";
import { javaRoutes } from "./java/controllers";
import { withSpringSecurity } from "./java/springSecurity";
import { frontControllerRoutes } from "./php/frontControllers";
import { phpPages } from "./php/pages";
import { symfonyRoutes } from "./php/symfony";
import { railsRoutes } from "./rails/rails";

const SOURCES: Partial<Record<Language, ((inspector: Inspector) => Endpoint[])[]>> = {
  csharp: [aspNetRoutes],
  go: [remoteCallRoutes],
  java: [javaRoutes],
  javascript: [nestRoutes, fileRoutes, serverActions],
  php: [symfonyRoutes],
  python: [djangoRoutes],
  ruby: [railsRoutes],
};

export function declaredRoutes(inspector: Inspector): Endpoint[] {
  const languages = new Set(inspector.files.flatMap(({ path }) => dialectOfPath(path)?.language ?? []));
  return [...languages].flatMap((language) => SOURCES[language] ?? []).flatMap((source) => source(inspector));
}

/** Takes all of a program's routes, however they are made, and adds what its configuration says of them. */
export function withDeclaredRules(inspector: Inspector, endpoints: readonly Endpoint[]): Endpoint[] {
  const { files } = inspector;
  const isBarePhp = files.some(({ path }) => path.endsWith(".php")) && !files.some(importing(PHP_PAGES.frameworks));
  if (isBarePhp && endpoints.length === 0) return [...phpPages(inspector), ...frontControllerRoutes(inspector)];
  return withSpringSecurity(inspector, endpoints);
}
