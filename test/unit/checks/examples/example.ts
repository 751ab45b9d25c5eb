/** A file's extension and its text. In reported code, «these marks» surround what the finding quotes. */
export type Example = [extension: string, code: string, replacement?: string];

export interface Examples {
  reported: Example[];
  accepted: Example[];
}

/** The extensions whose examples may be bare statements, and what goes around those. */
const FRAMES = {
  java: ["class Example {\nvoid run() {\n", "\n}\n}"],
  cs: ["class Example {\nvoid Run() {\n", "\n}\n}"],
  go: ["package example\nfunc run() {\n", "\n}\n"],
};

export function asFile([extension, code]: Example): string {
  if (extension === "php") return `<?php\n${code}\n`;
  if (extension === "go" && code.startsWith("func ")) return `package example\n${code}\n`;
  const [before, after] = (!code.startsWith("class ") && FRAMES[extension]) || ["", "\n"];
  return before + code + after;
}
