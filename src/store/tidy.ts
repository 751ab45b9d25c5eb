import type { TrackedFile } from "./files";
import type { Store } from "./store";

const MAX_MISSING_MS = 14 * 24 * 60 * 60_000;

/** Forgets the files and the versions that nothing speaks of. A run on its way may have read any of them. */
export function tidy(store: Store, shownUris: readonly string[]): void {
  if (store.isBusy) return;
  const { files, report } = store.state;
  const isLongGone = ({ missingSince = Infinity }: TrackedFile) => Date.now() - missingSince > MAX_MISSING_MS;
  const needed = new Map<number, Set<string | undefined>>();
  const need = (file: number, digest?: string) => needed.set(file, (needed.get(file) ?? new Set()).add(digest));

  for (const [, { file, digest }] of report?.texts ?? []) need(file, digest);
  for (const file of files) {
    const dismissals = store.dismissalsIn(file.uri);
    const isTelling = file.parts.some(
      ({ run, findings, report }) => !run.isBackground || findings.length > 0 || report,
    );
    if (isLongGone(file) || !(isTelling || dismissals.length > 0 || shownUris.includes(file.uri))) continue;
    const runs = new Set([report?.run.number, ...file.parts.map(({ run }) => run.number)]);
    if (file.mends.some(({ run }) => !runs.has(run))) file.mends = file.mends.filter(({ run }) => runs.has(run));
    need(file.id);
    for (const { digest } of [...file.parts, ...file.mends]) need(file.id, digest);
    for (const { seen } of dismissals) need(file.id, seen?.digest);
    for (const [, read] of file.parts.flatMap(({ texts }) => texts)) need(read.file, read.digest);
  }
  for (const file of [...files]) {
    const digests = needed.get(file.id);
    if (!digests) files.remove(file);
    for (const digest of file.versions.keys()) {
      if (digest !== file.digest && !digests?.has(digest)) file.versions.delete(digest);
    }
  }
}
