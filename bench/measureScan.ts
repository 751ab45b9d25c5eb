import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Only a parent learns the CPU time of a process together with that of its children, such as git. */
const RUN_AND_TELL_TIMES = '"$@"; status=$?; times >&2; exit $status';
const MINUTES_AND_SECONDS = /(\d+)m([\d.]+)s/g;

/** Runs the built command on a path, as a process of its own, with no model and no cache. */
export function measureScan(root: string, path = ".", ...options: string[]) {
  return measure(root, [path, "--no-cache", ...options], {});
}

/** The same on the whole root, with its cache and state folders in `home`. */
export function measureIndexedScan(root: string, home: string, ...options: string[]) {
  return measure(root, [".", ...options], { HOME: home, XDG_CACHE_HOME: home, XDG_STATE_HOME: home });
}

/** For a benchmark that judges the findings and not the time. Its index lasts from one run to the next. */
export function reportOn(root: string) {
  const { envelope } = measureIndexedScan(root, join(tmpdir(), "assay-bench-index"), "--timeout=600");
  if (!envelope.ok) throw new Error(envelope.message);
  return envelope.data;
}

function measure(root: string, args: string[], env: Record<string, string>) {
  const node = [process.execPath, "--require", join(__dirname, "reportMemory.cjs")];
  const command = [join(__dirname, "../dist/cli.js"), "scan", ...args, "--model=none", "--format=json"];
  const startedAt = performance.now();
  const { stdout, stderr, status } = spawnSync("sh", ["-c", RUN_AND_TELL_TIMES, "sh", ...node, ...command], {
    cwd: root,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - startedAt) / 1000;
  const timesOfChildren = stderr.trimEnd().split("\n").at(-1).matchAll(MINUTES_AND_SECONDS);
  const cpuSeconds = [...timesOfChildren].reduce(
    (sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest),
    0,
  );
  const megabytes = Math.round(Number(/^peak kilobytes (\d+)$/m.exec(stderr)?.[1]) / 1024);
  return { envelope: JSON.parse(stdout), status, seconds, cpuSeconds, megabytes };
}
