// Where a file seems to add routes. This is found once, when it is parsed, so that no other function's body is decoded.
import type { Span } from "../../core/document";
import type { Language } from "../../languages";
import type { Module, Statement } from "../../languages/ir";
import { walkStatements } from "../../languages/walk";
import { looksLikeRouting, routerTypesIn, takesRouter, vocabularyOf } from "./shapes";

/** Plain data, in which code goes by `keyOf`. */
export interface FileSurvey {
  /** The functions that seem to add routes, or that hold one which does. */
  builders: string[];
  decorators: string[];
  /** The positions in `topLevelOf` of the statements that hold any of those, or add routes themselves. */
  statements: number[];
}

export function withRouteSurvey<Given extends Module>(module: Given, language: Language): Given {
  const [vocabulary, routerTypes] = [vocabularyOf(language), routerTypesIn(module, language)];
  const routeSurvey: FileSurvey = { builders: [], decorators: [], statements: [] };
  const addsRoutes = (statements: readonly Statement[]): boolean => {
    let isFound = false;
    walkStatements(statements, (node) => {
      if (node.kind === "call") isFound ||= looksLikeRouting(vocabulary, node, false);
      if (node.kind !== "function" && node.kind !== "class") return true;
      const decorators = node.definition.decorators.filter((each) => looksLikeRouting(vocabulary, each, true));
      routeSurvey.decorators.push(...decorators.map(keyOf));
      const isBuilder =
        node.kind === "function" && (addsRoutes(node.definition.body) || takesRouter(routerTypes, node.definition));
      if (isBuilder) routeSurvey.builders.push(keyOf(node.definition));
      isFound ||= isBuilder || decorators.length > 0;
      return node.kind === "class";
    });
    return isFound;
  };
  routeSurvey.statements = topLevelOf(module).flatMap((statement, position) =>
    addsRoutes([statement]) ? position : [],
  );
  return routeSurvey.statements.length > 0 ? { ...module, routeSurvey } : module;
}

export function surveyOf({ module }: { module: Module & { routeSurvey?: FileSurvey } }): FileSurvey | undefined {
  return module.routeSurvey;
}

export function isRouteDecorator(file: { module: Module }, decorator: Span): boolean {
  return surveyOf(file)?.decorators.includes(keyOf(decorator)) ?? false;
}

export function topLevelOf({ package: part, body }: Module): Statement[] {
  return [...(part?.stages.flat() ?? []), ...body];
}

export function keyOf({ start, end }: Span): string {
  return `${start} ${end}`;
}
