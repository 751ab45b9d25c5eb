/** Something that the machine lacks. The message names the cause and the next step, and is shown without a stack. */
export class SetupError extends Error {}

/** Set-up speaks on standard error, so that standard output holds only results. */
export function say(message) {
  process.stderr.write(`${message}\n`);
}

function formatBytes(bytes) {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

/** Returns a function to call with the bytes done. A terminal gets one moving line, and a log one line per tenth. */
export function showProgress(label, totalBytes) {
  const step = process.stderr.isTTY ? 1 : 10;
  let shownPercent = -1;
  return (doneBytes) => {
    const percent = Math.floor((doneBytes * 100) / totalBytes / step) * step;
    if (percent === shownPercent) return;
    shownPercent = percent;
    const line = `  ${label}: ${percent}% of ${formatBytes(totalBytes)}`;
    process.stderr.write(process.stderr.isTTY ? `\r${line}${percent === 100 ? "\n" : ""}` : `${line}\n`);
  };
}

/** Fetch reports every network fault as "fetch failed", with the useful part in `cause`. */
export function describeError(error) {
  return error.cause?.message || error.cause?.code || error.message;
}

export function exitWithError(error) {
  say(error instanceof SetupError ? `\n${error.message}` : error.stack);
  process.exit(2);
}
