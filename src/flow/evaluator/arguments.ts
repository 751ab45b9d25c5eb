import type { Argument } from "../../languages/ir";
import { anyItem, exactItems } from "../state/contents";
import type { Frame } from "../run";
import { join, type Value, withObjects } from "../state/value";

export interface Arguments {
  args: Value[];
  named?: Map<string, Value>;
  spread?: Value;
}

export function evaluateArguments(frame: Frame, nodes: readonly Argument[]): Arguments {
  const result: Arguments = { args: [], named: undefined, spread: undefined };
  const addName = (name: string, value: Value): unknown => (result.named ??= new Map()).set(name, value);
  const addSpread = (value: Value): unknown => (result.spread = join(result.spread ?? value, value));
  for (const node of nodes) {
    const value = frame.run.evaluator.evaluate(frame, node.value);
    if (!node.name && !node.spread && !result.spread) {
      result.args.push(value);
      continue;
    }
    const items = node.spread === "items" ? exactItems(value) : [value];
    if (node.name) addName(node.name, value);
    else if (node.spread === "entries") {
      for (const [name, held] of value.objects.flatMap((object) => object.entries())) addName(name, held);
      if (value.objects.length === 0 || value.taints.length > 0) addSpread(withObjects(value, []));
    } else if (!items) addSpread(anyItem(frame.run.store, value));
    else if (result.spread) items.forEach(addSpread);
    else result.args.push(...items);
  }
  return result;
}
