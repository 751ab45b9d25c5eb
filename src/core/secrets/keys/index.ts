// Secrets that only their use gives away, such as the key in `jwt.sign(claims, KEY)`. They are traced back through the
// text, with no parser and no flow analysis, so that it does not matter whether code can run or was analysed.
import { posix } from "node:path";
import type { Span } from "../../document";
import { knownKey, type KnownSecret } from "../known";
import { defaultExportsOf, functionTaking, importsOf, namesFile, originalName, valuesOf, wordsOf } from "./bindings";
import { type Reference, termsOf } from "./expressions";
import { argumentsFor, keysGivenIn } from "./takers";

interface File {
  readonly path: string;
  readonly text: string;
}

interface Lead {
  file: File;
  expression: Span;
}

const MAX_STEPS = 6;
/** Each costs a search of some files, and only hostile text comes near. */
const MAX_REFERENCES_IN_A_FILE = 300;
const CONSTANT = /^[A-Z][A-Z\d_]+$/;
const OWN_OBJECT = /^(?:this|self|cls|static)$/;
const JOINT = /["'`]\s*[+.]?\s*["'`]/;

const givenByFile = new WeakMap<File, Span[]>();

export function findKeys(files: readonly File[]): KnownSecret[] {
  const trail = new Trail(files);
  const keys: KnownSecret[] = [];
  let leads = files.flatMap((file) => leadsIn(file, givenIn(file)));
  for (let step = 0; step < MAX_STEPS; step++) {
    leads = leads.flatMap(({ file, expression }) => {
      const { strings, references } = termsOf(file.text, expression);
      keys.push(...strings.flatMap((each) => each.split(JOINT)).map((value) => knownKey(value, file.path)));
      return references.flatMap((reference) => trail.follow(reference, file));
    });
  }
  return keys;
}

export function givesKeys(file: File): boolean {
  return givenIn(file).length > 0;
}

function givenIn(file: File): Span[] {
  const given = givenByFile.get(file) ?? keysGivenIn(file.text);
  givenByFile.set(file, given);
  return given;
}

class Trail {
  private readonly followed = new Map<File, Set<string>>();

  constructor(private readonly files: readonly File[]) {}

  /** The expressions from which a name may have its value. Each name is followed once. */
  follow({ name, root, position }: Reference, file: File): Lead[] {
    const followed = this.followed.get(file) ?? new Set();
    if (followed.size >= MAX_REFERENCES_IN_A_FILE) return [];
    const taker = root ? undefined : functionTaking(name, file.text, position);
    const key = `${root} ${name} ${taker?.pattern.source}`;
    if (followed.has(key)) return [];
    this.followed.set(file, followed.add(key));

    const isOwn = !root || OWN_OBJECT.test(root) || declaresObject(file.text, root);
    const own = isOwn ? leadsIn(file, valuesOf(name, file.text, root !== undefined)) : [];
    if (!taker) return [...own, ...this.elsewhere(name, root, file, own.length > 0)];
    const callers = this.files.filter(
      (other) => other.text.search(taker.pattern) >= 0 && (sharesScope(other, file) || mentions(other, file)),
    );
    return [...own, ...callers.flatMap((caller) => leadsIn(caller, argumentsFor(taker, caller.text)))];
  }

  private elsewhere(written: string, root: string | undefined, file: File, isBoundHere: boolean): Lead[] {
    const imports = importsOf(file.text);
    const statement = imports.find((each) => new RegExp(`\\b${root ?? written}\\b`).test(each));
    if (isBoundHere && !statement) return [];
    const name = statement && !root ? originalName(written, statement) : written;
    const words = wordsOf(statement ?? root ?? imports.join(" "));
    const others = this.files.filter(({ path }) => path !== file.path);
    const valuesIn = (homes: File[], isMember: boolean) =>
      homes.flatMap((home) => leadsIn(home, valuesOf(name, home.text, isMember)));

    const homes = others.filter((other) => namesFile(words, other.path) || (!root && sharesScope(other, file)));
    const values = valuesIn(homes, (statement ?? root) !== undefined);
    if (values.length > 0) return values;
    const exported = statement && !root ? homes.flatMap((home) => leadsIn(home, defaultExportsOf(home.text))) : [];
    // It may be passed on by another module, inherited or global.
    return exported.length === 0 && CONSTANT.test(name) && root !== "process" ? valuesIn(others, false) : exported;
  }
}

function leadsIn(file: File, expressions: readonly Span[]): Lead[] {
  return expressions.map((expression) => ({ file, expression }));
}

function declaresObject(text: string, name: string): boolean {
  return new RegExp(`\\b(?:class|module|enum) ${name}\\b|\\b${name}\\b[^=\\n]{0,40}= ?[\\w.&]*\\(?[{[]`).test(text);
}

/** The files of a Go package use each other's names with no import. */
function sharesScope(one: File, other: File): boolean {
  const isGo = one.path.endsWith(".go") && other.path.endsWith(".go");
  return one.path === other.path || (isGo && posix.dirname(one.path) === posix.dirname(other.path));
}

function mentions(user: File, used: File): boolean {
  return namesFile(wordsOf(user.text), used.path);
}
