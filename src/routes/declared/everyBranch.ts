// Runs configuration so that nothing it declares is lost: each branch in turn, and a loop once for each item.
import { LimitError } from "../../core/tooMuch";
import { applyOperator } from "../../flow/evaluator/operators";
import type { Frame, Invocation } from "../../flow/run";
import { lengthOf } from "../../flow/state/contents";
import { type HeapObject, LENGTH } from "../../flow/state/heap";
import { constantValue, objectValue, truthOf, type Value } from "../../flow/state/value";
import type { Argument, Expression, Loop, Statement } from "../../languages/ir";
import { walkStatements } from "../../languages/walk";
import { entriesOf, functionIn, isList, itemsOf } from "./values";

const MAX_ROUNDS = 20_000;
const MAX_ITEMS = 20_000;
const VISITS_EACH = /^(each|each_pair|each_with_index|forEach|map|collect)$/;
const ADDS_ONE = /^(append|push|add|Add|<<)$/;
const ADDS_ALL = /^(extend|concat|addAll|AddRange)$/;
const KEEPS_AS_IT_IS = /^(to_s|to_sym|to_a|freeze|dup|copy|toArray|ToArray|stream)$/;
const MAKES_LIST = /^(asList|of|list|tuple|Array)$/;

export class EveryBranch {
  hasGuessed = false;
  private doubts = 0;
  private rounds = 0;
  private readonly currentItems = new Map<Expression, Value>();

  /** It is not known whether the code at hand runs. */
  get isInDoubt(): boolean {
    return this.doubts > 0;
  }

  /** Loops and blocks multiply the work, so past a number of them the file is given up. */
  countRound(): void {
    if (++this.rounds > MAX_ROUNDS) throw new LimitError();
  }

  execute(frame: Frame, statement: Statement): boolean {
    const { evaluator } = frame.run;
    if (statement.kind === "if") {
      const truth = truthOf(evaluator.evaluate(frame, statement.test));
      if (truth === undefined) this.inTurn(frame, [statement.then, statement.otherwise]);
      else evaluator.execute(frame, truth ? statement.then : statement.otherwise);
    } else if (statement.kind === "switch") this.inTurn(frame, [...statement.cases.map(({ body }) => body), []]);
    else if (statement.kind === "try") evaluator.execute(frame, statement.body);
    else if (statement.kind === "loop") this.unroll(frame, statement);
    else return statement.kind === "break" || statement.kind === "continue";
    return true;
  }

  /** The flow analysis joins the items of a long list, and takes the sum of two lists for text. */
  evaluate(frame: Frame, node: Expression): Value | undefined {
    const valueOf = (part: Expression): Value => frame.run.evaluator.evaluate(frame, part);
    if (node.kind === "element") return this.currentItems.get(node);
    if (node.kind === "list") {
      const held = ({ value, spread }: Argument): Value[] => (spread ? itemsOf(valueOf(value)) : [valueOf(value)]);
      return listOf(frame, node.items.flatMap(held));
    }
    if (node.kind !== "binary" || node.operator !== "+") return undefined;
    const sides = [valueOf(node.left), valueOf(node.right)] as const;
    const isText = sides.every(({ objects }) => objects.length === 0);
    return isText ? applyOperator(frame, "+", ...sides) : listOf(frame, sides.flatMap(itemsOf));
  }

  /** The methods with which configuration builds its lists. */
  call(frame: Frame, call: Invocation): Value | undefined {
    const { name, receiver, args } = call;
    const [list] = isList(receiver) ? (receiver?.objects ?? []) : [];
    const isKnown = list !== undefined || receiver?.constant !== undefined;
    if (isKnown && KEEPS_AS_IT_IS.test(name)) return receiver;
    if (!isKnown && MAKES_LIST.test(name)) return listOf(frame, args.flatMap(itemsOf));
    if (list && (ADDS_ONE.test(name) || ADDS_ALL.test(name))) {
      return addTo(frame, list, ADDS_ONE.test(name) ? args : args.flatMap(itemsOf));
    }
    if (list && name === "insert") return addTo(frame, list, args.slice(1));
    const [callback] = args;
    if (!callback || !functionIn(callback) || !receiver?.objects[0] || !VISITS_EACH.test(name)) return undefined;
    const rounds = list
      ? itemsOf(receiver).map((item) => [item])
      : entriesOf(receiver).map(([key, item]) => [constantValue(key), item]);
    const visit = (given: Value[]): Value => {
      this.countRound();
      return frame.run.evaluator.call(frame, callback, { at: call.at, name, args: given });
    };
    return listOf(frame, rounds.map(visit));
  }

  private inTurn(frame: Frame, branches: readonly Statement[][]): void {
    const { store, evaluator } = frame.run;
    let goesOn = false;
    this.hasGuessed = true;
    this.doubts++;
    for (const branch of branches) {
      store.isReachable = true;
      evaluator.execute(frame, branch);
      goesOn ||= store.isReachable;
    }
    this.doubts--;
    store.isReachable = goesOn;
  }

  private unroll(frame: Frame, { body }: Loop): void {
    const { evaluator } = frame.run;
    let element: Extract<Expression, { kind: "element" }> | undefined;
    walkStatements(body.slice(0, 1), (node) => void (element ??= node.kind === "element" ? node : undefined));
    const collection = element && evaluator.evaluate(frame, element.collection);
    if (!element || element.part === "keys" || !isList(collection)) return this.inTurn(frame, [body, []]);
    for (const item of itemsOf(collection)) {
      this.currentItems.set(element, item);
      this.countRound();
      evaluator.execute(frame, body);
    }
    this.currentItems.delete(element);
  }
}

function listOf(frame: Frame, items: readonly Value[]): Value {
  return addTo(frame, frame.run.store.allocate("list"), items);
}

function addTo({ run: { store } }: Frame, list: HeapObject, items: readonly Value[]): Value {
  let length = lengthOf(list) ?? list.cells.size;
  if (length + items.length > MAX_ITEMS) throw new LimitError();
  for (const item of items) store.write(list.cell(`${length++}`), item);
  store.write(list.cell(LENGTH), constantValue(length));
  return objectValue(list);
}
