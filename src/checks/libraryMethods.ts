/** A type of Python's standard library, with the members that give another of it and the methods that answer yes or no. */
interface LibraryType {
  name: string;
  derivedBy?: string;
  predicates: string;
}

const TYPES: LibraryType[] = [
  {
    name: String.raw`pathlib\.(Pure)?(Posix|Windows)?Path`,
    derivedBy:
      "__truediv__ joinpath parent resolve absolute expanduser relative_to readlink with_name with_stem with_suffix cwd home",
    predicates: "exists is_file is_dir is_symlink is_absolute is_mount is_socket is_fifo is_reserved",
  },
  { name: String.raw`os\.DirEntry`, predicates: "is_file is_dir is_symlink" },
  { name: String.raw`zipfile\.ZipInfo`, predicates: "is_dir" },
  { name: String.raw`tarfile\.TarInfo`, predicates: "isfile isreg isdir issym islnk isdev" },
  { name: String.raw`(threading\.(Thread|Timer)|multiprocessing\.Process)`, predicates: "is_alive" },
  { name: String.raw`(threading|multiprocessing|asyncio)\.Event`, predicates: "is_set" },
  { name: String.raw`(threading|asyncio)\.Lock`, predicates: "locked" },
  { name: String.raw`(queue|multiprocessing|asyncio)\.(Lifo|Priority|Simple)?Queue`, predicates: "empty full" },
  { name: String.raw`(asyncio\.(Task|Future|create_task)|concurrent\.futures\.Future)`, predicates: "done cancelled" },
  { name: String.raw`decimal\.Decimal`, predicates: "is_zero is_nan is_finite is_infinite is_signed" },
];

const anyOf = (words: string) => `(${words.replaceAll(" ", "|")})`;
const PREDICATES = TYPES.map(
  ({ name, derivedBy, predicates }) =>
    new RegExp(String.raw`^${name}${derivedBy ? String.raw`(\.${anyOf(derivedBy)})*` : ""}\.${anyOf(predicates)}$`),
);

/** Takes a name as the program model gives it: `pathlib.Path.joinpath.is_file`. */
export function isLibraryPredicate(qualifiedName: string): boolean {
  return PREDICATES.some((pattern) => pattern.test(qualifiedName));
}
