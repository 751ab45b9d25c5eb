import type { Framework } from "./framework";

export const BUILT_IN_LENGTH = "<length>";

/** For the languages whose texts or lists have a property `length`. In the others it is a field like any other. */
export const lengths: Framework = {
  name: "Lengths",
  sources: [{ api: "HttpRequest.{params,headers,cookies}.length" }],
  sanitizers: [{ api: BUILT_IN_LENGTH }],
  examples: [],
};
