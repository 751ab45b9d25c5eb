// What a model is told of the routes in the code that it reads: who may call them, their guards' code, and their siblings.
import type { Span } from "../../core/document";
import { groupBy } from "../../core/groupBy";
import { isSecretsFile } from "../../core/secrets";
import { fence, oneLine, shorten } from "../../core/text";
import { estimateTokens } from "../../core/tokens";
import type { RouteDraft } from "../../findings/report";
import { routeLabel } from "../../findings/routes";
import type { MappedRoute } from "../../routes/route";
import type { Place } from "../../rules/detection";
import type { RouteLocator } from "./routeLocator";

export interface BriefedRoute {
  handler: Span;
  /** Its method, path, access and guards. */
  summary: string;
  /** The code of its guards. */
  definitions: Definition[];
  /** The summaries of the routes of its router or controller. */
  siblings: string[];
}

type Definition = Place & { code: string };

const MAX_LISTED = 15;
const MAX_SIBLINGS = 8;
const MAX_DEFINITION_LENGTH = 1200;

const ACCESS_IN_WORDS: Record<MappedRoute["access"], string> = {
  public: "no check of the caller was found",
  authenticated: "needs a login",
  privileged: "needs a role or permission",
  unknown: "it is not known who may call it",
};

export class RouteBriefer {
  private readonly byFile: Map<string, MappedRoute[]>;
  private readonly byGroup: Map<string, MappedRoute[]>;

  constructor(
    routes: readonly MappedRoute[],
    private readonly locator: RouteLocator,
  ) {
    this.byFile = groupBy(routes, ({ handler }) => handler.path);
    this.byGroup = groupBy(routes, ({ group }) => group);
  }

  async routesIn(path: string): Promise<BriefedRoute[]> {
    const own = this.byFile.get(path) ?? [];
    const related = [...new Set(own.map(({ group }) => group))].flatMap((group) => this.byGroup.get(group) ?? []);
    const located = await this.locator.locate(related);
    const summaries = new Map(related.map((route, at) => [route, summaryOf(located[at] as RouteDraft)]));
    return Promise.all(
      own.map(async (route) => ({
        handler: route.handler,
        summary: summaries.get(route) ?? "",
        definitions: await this.definitionsOf(route),
        siblings: (this.byGroup.get(route.group) ?? []).flatMap((sibling) => summaries.get(sibling) ?? []),
      })),
    );
  }

  private definitionsOf({ guards }: MappedRoute): Promise<Definition[]> {
    const places = guards.flatMap(({ definition }) =>
      definition && !isSecretsFile(definition.path) ? definition : [],
    );
    return Promise.all(
      places.map(async (place) => {
        const { text } = await this.locator.maskedAt(place.path);
        return { ...place, code: shorten(text.slice(place.start, place.end), MAX_DEFINITION_LENGTH) };
      }),
    );
  }
}

/** For the routes whose handlers are in `shown`, in at most `room` tokens. What matters most comes first. */
export function describeRoutes(
  routes: readonly BriefedRoute[],
  shown: Place,
  lineAt: (offset: number) => number,
  room: number,
): string {
  const here = routes
    .filter(({ handler }) => handler.start < shown.end && shown.start < handler.end)
    .slice(0, MAX_LISTED);
  if (here.length === 0) return "";
  const isShown = ({ path, start, end }: Place) => path === shown.path && shown.start <= start && end <= shown.end;
  const definitions = here.flatMap(({ definitions }) => definitions).filter((definition) => !isShown(definition));
  const listed = new Set(here.map(({ summary }) => summary));
  const siblings = [...new Set(here.flatMap(({ siblings }) => siblings))].filter((summary) => !listed.has(summary));
  const sections = [
    `Routes in this code:\n${here.map(({ handler, summary }) => `- line ${lineAt(handler.start)}, ${summary}`).join("\n")}`,
    ...new Set(definitions.map(({ path, code }) => `A guard, from ${JSON.stringify(path)}:\n${fence(code)}`)),
    ...(siblings.length > 0
      ? [`Other routes of the same router, to compare with:\n- ${siblings.slice(0, MAX_SIBLINGS).join("\n- ")}`]
      : []),
  ];
  let left = room;
  const fits = (section: string) => estimateTokens(section) <= left && (left -= estimateTokens(section)) >= 0;
  return sections.filter(fits).join("\n\n");
}

function summaryOf(route: RouteDraft): string {
  const guards = route.guards.map(({ quote }) => JSON.stringify(shorten(oneLine(quote), 80)));
  const name = JSON.stringify(shorten(routeLabel(route), 100));
  return `${name}: ${ACCESS_IN_WORDS[route.access]}${guards.length > 0 ? `, by ${guards.join(", ")}` : ""}`;
}
