// A method that many classes inherit is summarised once, for the most general of them. Only a class that overrides
// what it turns out to use gets another summary, which its own heirs share.
import { isContainer } from "../state/contents";
import { type HeapObject, isInstance, lineage } from "../state/heap";
import { findMember } from "../state/lookup";
import type { Run } from "../run";
import type { Pair } from "./table";
import { objectValue, UNKNOWN, type Value } from "../state/value";

/** The specimens of the classes above the instance's own that have the method, the most general first. */
export function generalSpecimensOf(instance: HeapObject, owner: HeapObject | undefined): HeapObject[] {
  const own = classOf(instance);
  const isSpecimenOrCopy = own?.specimen !== undefined && ancestorsOf(instance).includes(own.specimen);
  if (!own || !isSpecimenOrCopy || (owner && !owner.class)) return [];
  const above = lineOfDescent(own).slice(1).reverse();
  return above.flatMap((type) => (type.specimen && (!owner || ancestorsOf(type).includes(owner)) ? type.specimen : []));
}

const lineages = new WeakMap<HeapObject, HeapObject[]>();

/** Its lineage, which for a frozen object is worked out once. */
export function ancestorsOf(object: HeapObject): readonly HeapObject[] {
  const known = lineages.get(object) ?? lineage(object);
  if (object.frozen) lineages.set(object, known);
  for (const ancestor of known) ancestor.noteReading();
  return known;
}

/** The class, its first base, and so on. */
function lineOfDescent(type: HeapObject): HeapObject[] {
  const line = [type];
  for (const ancestor of ancestorsOf(type).slice(1)) {
    if (line.at(-1)?.parents.find(({ objects }) => objects.length > 0)?.objects[0] === ancestor) line.push(ancestor);
  }
  return line;
}

const verdicts = new WeakMap<Pair, Map<string, boolean>>();

/** Whether a member that the summary has read of its receiver is another one in the instance's own class. */
export function overridesAnyUsed(run: Run, pair: Pair, instance: HeapObject, general: HeapObject): boolean {
  const specimen = classOf(instance)?.specimen;
  if (!specimen || pair.pending) return false;
  const known = verdicts.get(pair) ?? new Map<string, boolean>();
  const differs = (name: string): boolean => {
    const [own, inherited] = [specimen, general].map(
      (object) => findMember(run, objectValue(object), name, "field").found,
    );
    return own !== undefined && !isSame(own, inherited);
  };
  // Each caller depends on the classes, whichever of them compared their members first.
  ancestorsOf(specimen);
  ancestorsOf(general);
  const key = `${specimen.born} ${general.born}`;
  const verdict = known.get(key) ?? [...pair.summary.receiverMembers].some(differs);
  verdicts.set(pair, known.set(key, verdict));
  return verdict;
}

function classOf(instance: HeapObject): HeapObject | undefined {
  return isInstance(instance)
    ? ancestorsOf(instance).find((object) => object.shape === "class" && object.frozen)
    : undefined;
}

/** Each specimen has lists and instances of its own, which say no more than their class does. */
function isSame(own: Value, inherited: Value = UNKNOWN): boolean {
  const kindOf = (object: HeapObject): HeapObject | undefined => (isContainer(object) ? classOf(object) : object);
  const kinds = [undefined, ...inherited.objects.map(kindOf)];
  const hasSameNames = own.apis.every((api) => !api.isTelling || inherited.apis.includes(api));
  return hasSameNames && own.objects.every((object) => kinds.includes(kindOf(object)));
}
