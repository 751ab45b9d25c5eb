import { spawnSync } from "node:child_process";
import { join } from "node:path";

const REPORT_USAGE = `process.on("exit", () => process.stderr.write("\\n" + JSON.stringify(process.resourceUsage())))`;

/** Runs the built command on a path, as a process of its own, with no model and no cache. */
export function measureScan(root: string, path = ".", ...options: string[]) {
  const command = [join(__dirname, "../dist/cli.js"), "scan", path, "--model=none", "--no-cache", "--format=json"];
  const startedAt = performance.now();
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    ["--import", `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`, ...command, ...options],
    { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 },
  );
  const seconds = (performance.now() - startedAt) / 1000;
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.slice(stderr.lastIndexOf("\n")));
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return { envelope: JSON.parse(stdout), status, seconds, cpuSeconds, megabytes: Math.round(maxRSS / 1024) };
}
