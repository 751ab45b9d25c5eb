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
/** A trail that branches more than this has lost the key among namesakes. */
const MAX_NAMES_IN_A_TRAIL = 40;
const CONSTANT = /^[A-Z][A-Z\d_]+$/;
const CLASS = /^[A-Z]/;
const OWN_OBJECT = /^(?:this|self|cls|static)$/;

const givenIn = once(({ text }) => keysGivenIn(text));
const importsIn = once(({ text }) => importsOf(text));
const wordsAskedOf = once(() => new Map<string, boolean>());
const importedWords = once((file) => wordsOf(importsIn(file).join(" ")));

/** `usesIn` is for a caller that keeps what `keysGivenIn` says of each file. */
export function findKeys<Text extends File>(
  files: readonly Text[],
  usesIn: (file: Text) => Span[] = givenIn,
): KnownSecret[] {
  const trail = new Trail(files);
  return files.flatMap((file) => leadsIn(file, usesIn(file))).flatMap((use) => trail.keysBehind(use));
}

export function givesKeys(file: File): boolean {
  return givenIn(file).length > 0;
}

class Trail {
  private readonly followed = new Map<File, Set<string>>();

  constructor(private readonly files: readonly File[]) {}

  keysBehind(use: Lead): KnownSecret[] {
    const keys: KnownSecret[] = [];
    let [leads, namesLeft] = [[use], MAX_NAMES_IN_A_TRAIL];
    for (let step = 0; step < MAX_STEPS; step++) {
      leads = leads.flatMap(({ file, expression }) => {
        const { strings, references } = termsOf(file.text, expression);
        keys.push(...strings.map((value) => knownKey(value, file.path)));
        return references.flatMap((reference) => (namesLeft-- > 0 ? this.follow(reference, file) : []));
      });
    }
    return keys;
  }

  /** The expressions from which a name may have its value. Each name is followed once. */
  private follow({ name, root, position }: Reference, file: File): Lead[] {
    const followed = this.followed.get(file) ?? new Set();
    const taker = root ? undefined : functionTaking(name, file.text, position);
    const key = `${root} ${name} ${taker?.callee}`;
    if (followed.has(key)) return [];
    this.followed.set(file, followed.add(key));

    const isOwn = !root || OWN_OBJECT.test(root) || declaresObject(file.text, root);
    const own = isOwn ? leadsIn(file, valuesOf(name, file.text, root !== undefined)) : [];
    if (!taker) return [...own, ...this.elsewhere(name, root, file, own.length > 0)];
    const callers = this.files.filter(
      (other) => sharesScope(other, file) || (holds(other, taker.callee) && uses(other, file)),
    );
    return [...own, ...callers.flatMap((caller) => leadsIn(caller, argumentsFor(taker, caller.text)))];
  }

  private elsewhere(written: string, root: string | undefined, file: File, isBoundHere: boolean): Lead[] {
    const statement = importsIn(file).find((each) => new RegExp(`\\b${root ?? written}\\b`).test(each));
    const isOfAVariable = root !== undefined && !CLASS.test(root) && !CONSTANT.test(written);
    if (!statement && (isBoundHere || isOfAVariable)) return [];
    const name = statement && !root ? originalName(written, statement) : written;
    const named = statement ?? root;
    const words = named ? wordsOf(named) : importedWords(file);
    const others = this.files.filter(({ path }) => path !== file.path);
    const valuesIn = (homes: File[], isMember: boolean) =>
      homes.flatMap((home) => leadsIn(home, valuesOf(name, home.text, isMember)));

    const homes = others.filter((other) => namesFile(words, other.path) || (!root && sharesScope(other, file)));
    const values = valuesIn(homes, named !== undefined);
    if (values.length > 0) return values;
    const exported = statement && !root ? homes.flatMap((home) => leadsIn(home, defaultExportsOf(home.text))) : [];
    // It may be passed on by another module, inherited or global.
    return exported.length === 0 && CONSTANT.test(name) && root !== "process" ? valuesIn(others, false) : exported;
  }
}

function holds(file: File, word: string): boolean {
  const answers = wordsAskedOf(file);
  const answer = answers.get(word) ?? file.text.includes(word);
  answers.set(word, answer);
  return answer;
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

/** A class may be used with no import. */
function uses(user: File, used: File): boolean {
  const { name } = posix.parse(used.path);
  return namesFile(importedWords(user), used.path) || (CLASS.test(name) && user.text.includes(name));
}

function once<Result>(compute: (file: File) => Result): (file: File) => Result {
  const results = new WeakMap<File, Result>();
  return (file) => {
    const result = results.get(file) ?? compute(file);
    results.set(file, result);
    return result;
  };
}
