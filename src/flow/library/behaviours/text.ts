import { HOLE, MARKS } from "../../../rules/vocabulary";
import { callBack } from "../carrying";
import { select } from "../conditions";
import { anyItem, asText, deepTaints, exactItems, hasShape, partsOf } from "../../state/contents";
import { CONTENT } from "../../state/heap";
import { asTextTaints, concatenate } from "../../evaluator/operators";
import {
  constantValue,
  join,
  objectValue,
  taintedValue,
  textOf,
  textValue,
  UNKNOWN,
  withApis,
  type Value,
  withTaints,
  withText,
  renamed,
} from "../../state/value";
import type { Implementation } from ".";

const PLACEHOLDER = /\{[^{}]*\}|%(?:\(\w+\))?[-+#\d.$]*[a-z]|\$\w+/gi;

export const TEXT_BEHAVIOURS = {
  /** The same text in another form: the receiver's if it holds any, or else the first argument's. */
  convert: ({ run }, { receiver = UNKNOWN, args: [first = UNKNOWN] }, apis) => {
    const isOwn = receiver.taints.length + receiver.objects.length > 0 || receiver.text !== undefined;
    const subject = isOwn ? receiver : first;
    const text = hasShape(subject, "object", "map")
      ? taintedValue(deepTaints(run.store, subject))
      : asText(run.store, subject);
    const converted = typeof text.constant === "string" ? text : withText(text, text.text);
    return renamed(withTaints(converted, asTextTaints([text], 0)), apis);
  },

  /** Something made of the first argument's text, such as its parts. */
  parse: ({ run }, { name, args: [first = UNKNOWN] }, apis) =>
    withApis(partsOf(asText(run.store, first), name, 0, MARKS.built), apis),

  /** One path or address made of the receiver and every argument. */
  combine: ({ run }, call, apis) => {
    const receiver = call.receiver && asText(run.store, call.receiver);
    const own = receiver && (receiver.taints.length > 0 || receiver.text !== undefined) ? [receiver] : [];
    const parts = [...own, ...select(call, { argument: "any" }).map((value) => asText(run.store, value))];
    return withApis(textValue(parts.map(textOf).join("/") || HOLE, asTextTaints(parts, 0)), apis);
  },

  concatenate: ({ run }, { receiver = UNKNOWN, args }) => concatenate(run.store, [receiver, ...args]),

  /** Fills placeholders. The template is the receiver, or else the first argument that has text. */
  format: ({ run }, call) => {
    const given = select(call, { argument: ["receiver", "any"] });
    const templateAt = given.findIndex(({ text, taints }) => text !== undefined || taints.length > 0);
    const template = given[templateAt] ?? UNKNOWN;
    const values = given.slice(templateAt + 1).flatMap((value) => exactItems(value) ?? [value]);
    const flat = values.map((value) => withTaints(asText(run.store, value), deepTaints(run.store, value)));
    const [placeholders, any] = [textOf(template).match(PLACEHOLDER) ?? [], flat.reduce(join, UNKNOWN)];
    const isInOrder = placeholders.length === flat.length && !call.named;
    // A placeholder for a number lets no text through.
    const kept = flat.filter((_, position) => !isInOrder || !/^%.*[dfx]$/.test(placeholders[position] ?? ""));
    let next = 0;
    const text = textOf(template).replace(PLACEHOLDER, () => textOf((isInOrder ? flat[next++] : any) ?? UNKNOWN));
    return textValue(text, asTextTaints([template, ...kept], MARKS.built));
  },

  /** Items with a separator between them, whichever of the two is the receiver. */
  join: ({ run }, { receiver = UNKNOWN, args: [first = UNKNOWN, ...others] }) => {
    const isReceiverItems = receiver.text === undefined && receiver.taints.length + receiver.objects.length > 0;
    const [separator, list] = isReceiverItems ? [first, receiver] : others[0] ? [first, others[0]] : [receiver, first];
    const items =
      others.length > 1 ? others : (exactItems(list) ?? [asText(run.store, list), anyItem(run.store, list)]);
    return concatenate(
      run.store,
      items.flatMap((item, position) => (position > 0 ? [separator, item] : [item])),
    );
  },

  /** The receiver, with the second argument, or what that returns, put somewhere into it. */
  replace: (frame, call) => {
    const { run } = frame;
    const subject = asText(run.store, call.receiver ?? UNKNOWN);
    const [, replacement = UNKNOWN] = call.args;
    const isComputed = hasShape(replacement, "function");
    const inserted = isComputed
      ? callBack(frame, replacement, call, [anyItem(run.store, subject), anyItem(run.store, subject)])
      : call.args.findLast(({ constant }) => typeof constant !== "number");
    if (inserted?.taints.length) return concatenate(run.store, [subject, inserted]);
    return withText(taintedValue(asTextTaints([subject], 0)), subject.text);
  },

  characterAt: (_, { receiver, args: [position] }) =>
    typeof receiver?.constant === "string" && typeof position?.constant === "number"
      ? constantValue(receiver.constant.charAt(position.constant))
      : undefined,

  newText: ({ run }, { args: [first] }, apis) => {
    const builder = run.store.allocate("text");
    builder.cell(CONTENT).value =
      first && typeof first.constant !== "number" ? asText(run.store, first) : constantValue("");
    return withApis(objectValue(builder), apis);
  },

  /** The value of a key in the project's configuration files. */
  setting: ({ run }, { args: [key, fallback] }): Value => {
    const configured = typeof key?.constant === "string" ? run.world.lookUp("setting", key.constant) : undefined;
    return withText(UNKNOWN, configured ?? fallback?.text);
  },
} satisfies Record<string, Implementation>;
