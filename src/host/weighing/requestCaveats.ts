// What speaks against a forged request: its protection mostly lies in the HTTP client, off the way that the address takes.
import { groupBy } from "../../core/groupBy";
import { type Caveat, caveatsAmong } from "../../rules/caveats";
import type { Detection } from "../../rules/detection";

/** The ways in which clients let a program decide where they connect. */
const SETS_TRANSPORT =
  /\btransport\s*[=:]|\.mount\(|\b(?:https?Agent|agent|dispatcher|lookup)\s*[:=]|clientConnector\(|\bDial(?:Context|er)\b|ConnectCallback|\.dns\(|DnsResolver|CURLOPT_RESOLVE|\bconnector=/i;
const TELLS_INNER_ADDRESSES =
  /\bis_?(?:private|loopback|global|link_?local|site_?local)|\b(?:private|loopback|link_local)\?|169\.254\.|NO_PRIV_RANGE|ssrf[-_]?(?:req|filter|agent)|request-filtering-agent/i;
/** One value that is sent to this many files' requests is how users connect their services. */
const FILES_OF_INTEGRATIONS = 8;

export class RequestCaveats {
  private knownHasBlocklist: boolean | undefined;
  private readonly bySource: Map<string, Detection[]>;

  constructor(
    detections: readonly Detection[],
    private readonly texts: ReadonlyMap<string, string>,
  ) {
    this.bySource = groupBy(
      detections.filter(({ rule }) => rule === "ssrf"),
      sourceOf,
    );
  }

  of(detection: Detection): Caveat[] {
    if (detection.rule !== "ssrf") return [];
    const sinkFiles = new Set(this.bySource.get(sourceOf(detection))?.map(fileOfSink));
    return caveatsAmong({
      ownTransport: SETS_TRANSPORT.test(this.texts.get(fileOfSink(detection)) ?? "") && this.hasBlocklist,
      intended: sinkFiles.size >= FILES_OF_INTEGRATIONS,
    });
  }

  private get hasBlocklist(): boolean {
    return (this.knownHasBlocklist ??= [...this.texts.values()].some((text) => TELLS_INNER_ADDRESSES.test(text)));
  }
}

function sourceOf({ trace, entries }: Detection): string {
  return `${trace?.[0]?.path} ${trace?.[0]?.start} ${entries?.join()}`;
}

function fileOfSink({ path, trace }: Detection): string {
  return trace?.at(-1)?.path ?? path;
}
