// What the route by which input came says against a finding.
import { caveatsAmong } from "../../rules/caveats";
import { USER_INPUT } from "../../rules/vocabulary";
import type { Observation } from "../observations/observations";
import { DECODED, PLACED } from "../state/taint";

/** No page can make a visitor's browser show the answer to one of these. */
const IS_SENT_ONLY_BY_SCRIPTS = /^(PUT|PATCH|DELETE) /;
/** It mostly runs on Windows, where a backslash separates folders too. */
const IS_DOTNET = /\.cs$/;

export function weighedByRoute(observation: Observation, route = "", isForAdministrators: boolean): Observation {
  if (observation.kind !== "flaw" || observation.detection.origin !== "input" || !observation.hit) return observation;
  const { detection, hit } = observation;
  const { rule, path } = detection;
  const isPath = rule === "path-traversal";
  // An administrator may name any server or folder, and gains nothing by slowing their own system down.
  const isSetting = (isPath && !(hit.taint.marks & PLACED.afterHost)) || rule === "ssrf" || rule === "polynomial-regex";
  const added = caveatsAmong({
    forAdministrators: isForAdministrators && isSetting,
    oneSegment: isPath && !IS_DOTNET.test(path) && isOneSegment(hit.taint.label, route),
    notInVictimsRequest: rule === "xss" && IS_SENT_ONLY_BY_SCRIPTS.test(route),
  });
  if (added.length === 0) return observation;
  return { ...observation, detection: { ...detection, caveats: [...detection.caveats, ...added] } };
}

/** The frameworks that write a route in these ways, and hand its parts over as arguments, match it after decoding. */
function isOneSegment(label: string, route: string): boolean {
  const [source, name] = label.split("/");
  const notations = [`{${name}}`, `<${name}>`, `<str:${name}>`, `<string:${name}>`];
  return source === USER_INPUT && !label.includes(DECODED) && notations.some((each) => route.includes(each));
}
