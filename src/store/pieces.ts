// A large value as lines of JSON, so that it can be written and read a little at a time.
import { mapPaced } from "./paced";

type Path = (string | number)[];

const ITEMS_IN_A_PIECE = 20;

/** The first line is the value with its long lists empty. Each further one holds a path, and items for the list there. */
export async function toPieces(value: unknown): Promise<string[]> {
  const pieces: [Path, unknown[]][] = [];
  const hollow = (node: unknown, path: Path): unknown => {
    if (typeof node !== "object" || node === null) return node;
    if (!Array.isArray(node)) {
      return Object.fromEntries(Object.entries(node).map(([key, child]) => [key, hollow(child, [...path, key])]));
    }
    if (node.length <= ITEMS_IN_A_PIECE) return node.map((child, index) => hollow(child, [...path, index]));
    for (let start = 0; start < node.length; start += ITEMS_IN_A_PIECE) {
      pieces.push([path, node.slice(start, start + ITEMS_IN_A_PIECE)]);
    }
    return [];
  };
  const shell = hollow(value, []);
  return mapPaced([shell, ...pieces], (piece) => JSON.stringify(piece));
}

/** Throws on lines that `toPieces` did not write. */
export async function fromPieces([first = "", ...rest]: readonly string[]): Promise<unknown> {
  const value: unknown = JSON.parse(first);
  await mapPaced(rest, (line) => {
    const [path, items] = JSON.parse(line) as [Path, unknown[]];
    const list = path.reduce((node, key) => (node as Record<string, unknown>)[key], value);
    (list as unknown[]).push(...items);
  });
  return value;
}
