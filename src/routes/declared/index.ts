// The routes of frameworks in which they are declared: by annotations, tables, file names and conventions.
import type { Language } from "../../languages";
import type { Endpoint } from "../endpoint";
import type { Inspector } from "../inspector";
import { nestRoutes } from "./annotated/nest";
import { withPolicies } from "./aspNet/attributes";
import { aspNetRoutes } from "./aspNet/controllers";
import { djangoRoutes } from "./django/urls";
import { fileRoutes, serverActions } from "./fileRoutes";
import { graphqlRoutes } from "./graphql";
import { remoteCallRoutes } from "./grpc/services";
import { javaRoutes } from "./java/controllers";
import { withSpringSecurity } from "./java/springSecurity";
import { orRoutesWithoutRouter } from "./php/pages";
import { symfonyRoutes } from "./php/symfony";
import { railsRoutes } from "./rails/rails";

const SOURCES: Record<Language, ((inspector: Inspector) => Endpoint[])[]> = {
  csharp: [aspNetRoutes],
  go: [remoteCallRoutes, graphqlRoutes],
  java: [javaRoutes],
  javascript: [nestRoutes, fileRoutes, serverActions, graphqlRoutes],
  php: [symfonyRoutes],
  python: [djangoRoutes, graphqlRoutes],
  ruby: [railsRoutes, graphqlRoutes],
};

const RULES: Partial<Record<Language, (inspector: Inspector, endpoints: readonly Endpoint[]) => Endpoint[]>> = {
  csharp: withPolicies,
  java: withSpringSecurity,
  php: orRoutesWithoutRouter,
};

export function declaredRoutes(inspector: Inspector): Endpoint[] {
  return SOURCES[languageOf(inspector)].flatMap((source) => source(inspector));
}

/** Takes all of a program's routes, however they are made, and adds what its configuration says of them. */
export function withDeclaredRules(inspector: Inspector, endpoints: readonly Endpoint[]): readonly Endpoint[] {
  return RULES[languageOf(inspector)]?.(inspector, endpoints) ?? endpoints;
}

/** Each language of a project is a program of its own. */
function languageOf({ world }: Inspector): Language {
  return world.files[0].language;
}
