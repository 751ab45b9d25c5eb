// Takes a delivery into the state.
import { type Delivery, type Mention, mentionsIn, NO_MENTION, partsFor, pathsOf } from "./delivery";
import type { TrackedFile } from "./files";
import { mapPaced } from "./paced";
import { withPart } from "./parts";
import { isUnder, keyOf, type Part, type ReadText } from "./results";
import { isOvertaken, scopeOf, withRun } from "./scopes";
import type { State } from "./state";
import type { Tracker } from "./tracker";

export interface Taken {
  texts: Map<string, ReadText>;
  files: TrackedFile[];
}

/** Taking the same delivery again changes only files that it did not know then. */
export async function takeIn(delivery: Delivery, state: State, tracker: Tracker): Promise<Taken> {
  const { run, reports } = delivery;
  const mentions = mentionsIn(delivery);
  const texts = await textsOf(delivery, mentions, state, tracker);
  if (isOvertaken(state.scopes, run)) return { texts, files: [] };

  const key = keyOf(run);
  const isOfKey = (part: Part) => keyOf(part.run) === key;
  const asksAnew = run.kind === "changes" && !run.isBackground && scopeOf(state.scopes, run)?.askedAt !== run.number;
  const hasFindings = [...mentions.values()].some(({ held }) => held.length > 0);
  state.scopes = withRun(state.scopes, run, hasFindings);

  const paths = new Map([...mentions.keys()].map((path) => [texts.get(path)?.file, path]));
  const files = [...state.files].filter((file) => paths.has(file.id) || file.parts.some(isOfKey));
  // A folder that was read to its end and no longer holds a file, as when it is now ignored, has nothing to say of it.
  const isComplete = delivery.envelope && reports.every(({ coverage }) => coverage.status === "complete");
  const isLeftOut = (file: TrackedFile) =>
    run.kind === "folder" && isComplete && file.text && isUnder(file.uri, run.uri);
  await mapPaced(files, (file) => {
    const path = paths.get(file.id);
    const mention = mentions.get(path ?? "") ?? { ...NO_MENTION, isAnalysed: Boolean(isLeftOut(file)) };
    const earlier = asksAnew ? file.parts.filter((part) => !isOfKey(part)) : file.parts;
    file.parts = partsFor(file, path, mention, { ...delivery, texts }).reduce(withPart, earlier);
  });
  return { texts, files };
}

/** Begins to track the files that findings stand in or lead through. A clean one matters only if it is tracked already. */
async function textsOf(
  { run, inputs, uriOf }: Delivery,
  mentions: Map<string, Mention>,
  state: State,
  tracker: Tracker,
): Promise<Map<string, ReadText>> {
  const digests = new Map(inputs.digests);
  const needed = new Set<string>();
  await mapPaced([...mentions], ([path, mention]) => {
    if (mention.held.length > 0 || mention.report || run.kind === "file") needed.add(path);
    for (const step of pathsOf(mention)) needed.add(step);
  });
  const texts = new Map<string, ReadText>();
  await mapPaced([...new Set([...needed, ...mentions.keys()])], (path) => {
    const uri = uriOf(path);
    const file = uri && (needed.has(path) ? tracker.track(uri) : state.files.at(uri));
    if (!file) return;
    const digest = digests.get(path) ?? "";
    if (digest && run.revision === undefined) tracker.compare(file, digest, run.number);
    texts.set(path, { file: file.id, digest });
  });
  return texts;
}
