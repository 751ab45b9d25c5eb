// Which of the frameworks' rules a name meets.
import type { Api } from "../../flow/state/api";
import { lineage } from "../../flow/state/heap";
import type { Value } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import { groupBy } from "../../core/groupBy";
import { matchesPattern } from "../../rules/pattern";
import { CALLED_ROUTING } from "../../rules/routing/calls";
import type { Maker, Routing, Unseen } from "../../rules/routing/calls/schema";
import { imports } from "./shapes";

type Conversion = NonNullable<Routing["conversions"]>[number];

export interface Rules {
  makers: { routing: Routing; maker: Maker }[];
  unseen: { routing: Routing; unseen: Unseen }[];
  conversions: Conversion[];
}

/** The frameworks that a program uses. */
export class Frameworks {
  private readonly byLanguage = new Map<SourceFile["language"], Routing[]>();
  private readonly known = new Map<Api, Rules>();

  constructor(files: readonly SourceFile[]) {
    for (const [language, own] of groupBy(files, (file) => file.language)) {
      const isUsed = (routing: Routing): boolean =>
        !routing.library || own.some((file) => imports(file.module, routing));
      this.byLanguage.set(language, CALLED_ROUTING[language].filter(isUsed));
    }
  }

  of({ language }: SourceFile): readonly Routing[] {
    return this.byLanguage.get(language) ?? [];
  }

  rulesFor(file: SourceFile, api: Api): Rules {
    let rules = this.known.get(api);
    if (rules) return rules;
    const fits = (rule: { api: string }): boolean =>
      rule.api.startsWith("~") === api.path.startsWith("~") && matchesPattern(rule.api, api.path);
    const routings = this.of(file);
    rules = {
      makers: routings.flatMap((routing) => (routing.makers ?? []).filter(fits).map((maker) => ({ routing, maker }))),
      unseen: routings.flatMap((routing) => (routing.unseen ?? []).filter(fits).map((unseen) => ({ routing, unseen }))),
      conversions: routings.flatMap(({ conversions = [] }) => conversions.filter(fits)),
    };
    this.known.set(api, rules);
    return rules;
  }

  /** It is a library's router, or makes one. */
  isKnown(file: SourceFile, value: Value): boolean {
    return libraryNamesOf(value).some((api) => this.rulesFor(file, api).makers.length > 0);
  }
}

/** Its own, and those of the library classes that it inherits from. */
export function libraryNamesOf({ apis, objects: [object] }: Value): readonly Api[] {
  if (!object || object.shape === "scope" || object.parents.length === 0) return apis;
  return [...apis, ...lineage(object).flatMap(({ parents }) => parents.flatMap((parent) => parent.apis))];
}
