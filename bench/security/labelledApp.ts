// A corpus whose flaws are listed in labels/NAME.txt. A finding that matches no label is a false alarm.
import { readFileSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { dialectOf } from "../../src/languages";
import { percent, printTable } from "../print";
import { describeAlarm, type Alarm, type Scan } from "./scan";
import { familyOf, names } from "./weaknesses";

interface Label {
  path: string;
  line: number;
  endLine: number;
  cwe: number;
  text: string;
}

export function labelFileOf(folder: string): string {
  return join(__dirname, "labels", `${basename(resolve(folder))}.txt`);
}

export function measureLabelledApp(folder: string, { alarms }: Scan, isVerbose: boolean): void {
  const { labels, excluded } = readLabels(labelFileOf(folder));
  for (const [tool, all] of Object.entries(alarms)) {
    const found = all.filter(({ path }) => !excluded.some((prefix) => path.startsWith(prefix)));
    const missed = labels.filter((label) => !found.some((alarm) => matches(alarm, label)));
    const wrong = found.filter((alarm) => !labels.some((label) => matches(alarm, label)));
    const rowOfLabel = ({ path, cwe }: Label) => `${languageOf(path)} ${familyOf(cwe)}`;
    const rowOfAlarm = ({ path, cwes }: Alarm) => `${languageOf(path)} ${familyOf(cwes[0])}`;
    const rows = [...new Set([...labels.map(rowOfLabel), ...wrong.map(rowOfAlarm)])];
    printTable(
      ["Tool", "Language", "CWE", "Flaws found", "False alarms"],
      rows.sort(new Intl.Collator("en", { numeric: true }).compare).map((row) => {
        const [total, lost] = [labels, missed].map((some) => some.filter((label) => rowOfLabel(label) === row).length);
        const alarmCount = wrong.filter((alarm) => rowOfAlarm(alarm) === row).length;
        return [tool, ...row.split(" "), `${total - lost} of ${total}`, alarmCount];
      }),
    );
    const [hits, right] = [labels.length - missed.length, found.length - wrong.length];
    console.log(
      `${tool}: finds ${hits} of ${labels.length} (${percent(hits / labels.length)}); ` +
        `${right} of ${found.length} findings are labelled flaws (${percent(right / found.length)})\n`,
    );
    if (!isVerbose || tool !== "Assay") continue;
    for (const { text } of missed) console.log(`missed: ${text}`);
    for (const alarm of wrong) console.log(`false alarm: ${describeAlarm(alarm)}`);
  }
}

/** Each line is `PATH:LINE[-LINE] CWE [note]`, `exclude PREFIX`, or a `#` comment. */
function readLabels(file: string): { labels: Label[]; excluded: string[] } {
  const lines = readFileSync(file, "utf8").split(/\r?\n/);
  const labels = lines
    .filter((text) => !/^(#|exclude |$)/.test(text))
    .map((text) => {
      const [, path, line, endLine = line, cwe] = /^(.+?):(\d+)(?:-(\d+))? (\d+)/.exec(text) ?? [];
      if (!path) throw new Error(`${file} has a line that is no label: ${text}`);
      return { path, line: Number(line), endLine: Number(endLine), cwe: Number(cwe), text };
    });
  return { labels, excluded: lines.flatMap((text) => /^exclude (\S+)/.exec(text)?.[1] ?? []) };
}

function matches(alarm: Alarm, { path, line, endLine, cwe }: Label): boolean {
  const isThere = (place: Alarm["sink"]) => place?.path === path && place.line <= endLine && place.endLine >= line;
  return [alarm, alarm.sink].some(isThere) && names(alarm.cwes, cwe);
}

function languageOf(path: string): string {
  return dialectOf({ extension: extname(path), text: "" })?.language ?? "other";
}
