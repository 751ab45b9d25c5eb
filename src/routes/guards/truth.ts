// What a test comes to for one kind of caller on one route.
import type { Constant } from "../../languages/ir";
import * as rights from "../../rules/access/rights";
import type { Endpoint } from "../endpoint";
import {
  type CallTerm,
  FROM,
  itemsOf,
  JOINED,
  nameOf,
  operandsOf,
  originsOf,
  partsOf,
  type Term,
  TESTED,
} from "../reading/terms";

/** A `member` is logged in and has no special role. Of `anyone`, nothing is known. */
export type Visitor = "anonymous" | "member" | "anyone";

/** A `setting` is the same for every request. `roles` are those of a member. */
type Worth = { constant: Constant } | "present" | "absent" | "roles" | "setting" | "unknown";

export type Truth = boolean | "setting" | "unknown";

const [TRUE, FALSE] = [{ constant: true }, { constant: false }];
const MAX_DEPTH = 200;
const ON_ANY_ROUTE: Record<Visitor, WeakMap<Term, Worth>> = {
  anonymous: new WeakMap(),
  member: new WeakMap(),
  anyone: new WeakMap(),
};

export class Tests {
  private readonly onThisRoute = new Map<Term, Worth>();
  private depth = 0;

  constructor(
    readonly visitor: Visitor,
    private readonly route: Pick<Endpoint, "method" | "path">,
  ) {}

  truthOf(term: Term): Truth {
    const worth = this.worthOf(term);
    if (typeof worth === "object") return Boolean(worth.constant);
    return worth === "present" || worth === "absent" ? worth === "present" : worth === "setting" ? worth : "unknown";
  }

  /** The part of a test that leaves it open. */
  openPartOf(term: Term, depth = MAX_DEPTH): Term {
    if (depth === 0) return term;
    if (term.kind === "not") return this.openPartOf(term.operand, depth - 1);
    if (term.kind !== "choice") return term;
    const truth = this.truthOf(term.test);
    if (typeof truth === "boolean") return this.openPartOf(truth ? term.then : term.otherwise, depth - 1);
    const other = term.then === term.test ? term.otherwise : term.otherwise === term.test ? term.then : undefined;
    return other && typeof this.truthOf(other) === "boolean" ? this.openPartOf(term.test, depth - 1) : term;
  }

  isRoles(term: Term): boolean {
    return this.worthOf(term) === "roles";
  }

  private worthOf(term: Term): Worth {
    if (term.kind === "constant") return term;
    const known = term.turnsOn & FROM.address ? this.onThisRoute : ON_ANY_ROUTE[this.visitor];
    let worth = known.get(term);
    if (!worth && this.depth < MAX_DEPTH) {
      this.depth += 1;
      known.set(term, (worth = this.workOut(term)));
      this.depth -= 1;
    }
    return worth ?? "unknown";
  }

  private workOut(term: Term): Worth {
    switch (term.kind) {
      case "function":
      case "next":
        return "present";
      case "object":
        return term.isList ? vague(originsOf(term)) : "present";
      case "caller":
        return this.visitor === "anyone" ? "unknown" : this.visitor === "member" ? "present" : "absent";
      case "address":
        if (term.part === "method" && this.route.method !== "ANY") return { constant: this.route.method };
        return term.part === "path" && !this.route.path.includes("{?}") ? { constant: this.route.path } : "unknown";
      case "not":
        return worthOfTruth(negated(this.truthOf(term.operand)));
      case "compare":
        return term.operator === "==" ? this.equality(term.left, term.right) : this.order(term);
      case "choice":
        return this.choice(term);
      case "call":
        return this.call(term);
      default:
        return this.byName(term);
    }
  }

  private choice({ test, then, otherwise }: Term & { kind: "choice" }): Worth {
    const truth = this.truthOf(test);
    if (typeof truth === "boolean") return this.worthOf(truth ? then : otherwise);
    const sides = [
      then === test ? "present" : this.worthOf(then),
      otherwise === test ? "absent" : this.worthOf(otherwise),
    ] as const;
    if (sides.includes("roles")) return "roles";
    const [one, other] = [then === test || this.truthOf(then), otherwise !== test && this.truthOf(otherwise)];
    if (one === other && typeof one === "boolean") return one ? "present" : "absent";
    return truth === "setting" && one !== "unknown" && other !== "unknown" ? "setting" : "unknown";
  }

  private equality(left: Term, right: Term): Worth {
    const [one, other] = [this.worthOf(left), this.worthOf(right)];
    if (typeof one === "object" && typeof other === "object") {
      return worthOfTruth(String(one.constant).toLowerCase() === String(other.constant).toLowerCase());
    }
    for (const [worth, term, second, secondTerm] of [
      [one, left, other, right],
      [other, right, one, left],
    ] as const) {
      const isEmpty = typeof second === "object" && !second.constant;
      if (worth === "absent") return worthOfTruth(isEmpty || (second === "absent" && "unknown"));
      if (worth === "present" && isEmpty) return FALSE;
      if (worth === "roles" && !(secondTerm.from & FROM.input))
        return worthOfTruth(rights.namesOrdinaryRole(nameOf(secondTerm)));
      if (term.kind === "address" && /^(OPTIONS|HEAD)$/i.test(nameOf(secondTerm))) return FALSE;
      const isNamedAdministrator =
        this.visitor === "member" &&
        isOfCallerAlone(term) &&
        secondTerm.from === 0 &&
        rights.namesHighRole(nameOf(secondTerm));
      if (isNamedAdministrator) return FALSE;
    }
    return vague(left.turnsOn | right.turnsOn);
  }

  private order({ operator, left, right, turnsOn }: Term & { kind: "compare" }): Worth {
    const [one, other] = [left, right].map((side) => {
      const worth = this.worthOf(side);
      return worth === "absent" ? 0 : typeof worth === "object" ? worth.constant : undefined;
    });
    if (typeof one !== "number" || typeof other !== "number") return vague(turnsOn);
    return worthOfTruth(operator === "<" ? one < other : one <= other);
  }

  private call(call: CallTerm): Worth {
    const { name, result } = call;
    const given = result && this.worthOf(result);
    const isCallerLost = given === "setting" && call.from & FROM.caller && !((result?.turnsOn ?? 0) & FROM.caller);
    if (given && given !== "unknown" && !isCallerLost) return given;
    const operands = operandsOf(call).filter(
      (operand) => operand !== call.receiver || operand.kind !== "known" || call.args.length < 2,
    );
    const [first, second] =
      call.receiver?.from === 0 && call.args.length === 1 && !asksOfTwo(name) ? call.args : operands;
    if (first && !result) {
      if (rights.asksIfEmpty(name)) return worthOfTruth(negated(this.truthOf(first)));
      if (rights.asksIfPresent(name)) return worthOfTruth(this.truthOf(first));
      if (name === TESTED && this.truthOf(first) === false) return FALSE;
      if (second && rights.asksIfEqual(name)) return this.equality(first, second);
      const answer =
        second &&
        (rights.asksIfAmong(name)
          ? this.among(first, second)
          : rights.asksForPrefix(name) && this.prefix(first, second));
      if (answer) return answer;
    }
    const isOfOtherTraits =
      this.visitor === "member" && result && rights.asksForRight(name) && !restsOnRoles(call, result);
    return isOfOtherTraits ? "unknown" : this.byName(call);
  }

  /** Languages differ in which of the two comes first. */
  private among(first: Term, second: Term): Worth | undefined {
    const [list, item] = second.kind === "object" || first.kind === "constant" ? [second, first] : [first, second];
    if (list.kind === "object" && list.rest.length === 0 && list.fields.size > 0 && list.isList) {
      const truths = itemsOf(list).map((listed) => this.equality(item, listed));
      if (truths.some((truth) => typeof truth === "object" && truth.constant)) return TRUE;
      return truths.every((truth) => typeof truth === "object") ? FALSE : undefined;
    }
    const [held, wanted] = [this.worthOf(list), this.worthOf(item)];
    if (held === "roles") return worthOfTruth(rights.namesOrdinaryRole(nameOf(item)));
    if (
      list.kind === "shared" &&
      list.path === "session" &&
      rights.holdsIdentifier(nameOf(item)) &&
      this.visitor !== "anyone"
    )
      return worthOfTruth(this.visitor === "member");
    return held === "absent" || wanted === "absent" || wanted === "roles" ? FALSE : undefined;
  }

  private prefix(text: Term, start: Term): Worth | undefined {
    const [whole, part] = [this.worthOf(text), this.worthOf(start)];
    if (typeof whole !== "object" || typeof part !== "object") return whole === "absent" ? FALSE : undefined;
    return worthOfTruth(String(whole.constant).startsWith(String(part.constant)));
  }

  private byName(term: Term): Worth {
    const name = nameOf(term);
    const operands = term.kind === "call" ? operandsOf(term) : term.kind === "member" ? [term.of] : [];
    const words = [name, ...(term.kind === "call" ? term.args.filter(({ from }) => from === 0).map(nameOf) : [])];
    if (!(term.turnsOn & FROM.caller)) {
      return vague(term.turnsOn) === "setting" && words.some(rights.isOptInSetting) ? FALSE : vague(term.turnsOn);
    }
    const { visitor } = this;
    if (visitor === "anyone") return "unknown";
    const isAboutRecord = (term.from & FROM.input) !== 0;
    if (rights.asksIfAnonymous(name) && !isAboutRecord) return worthOfTruth(visitor === "anonymous");
    if (rights.asksIfLoggedIn(name)) return worthOfTruth(visitor === "member");
    if (rights.asksForLackOfRight(name)) return worthOfTruth(negated(this.hasRight(words, isAboutRecord)));
    if (rights.asksForRight(name)) return worthOfTruth(this.hasRight(words, isAboutRecord));
    if (visitor === "anonymous") {
      if (term.kind === "call" && !term.result && rights.verifiesCredential(name) && isOfCallerAlone(term))
        return "absent";
      const needsCaller = term.kind === "member" || !isAboutRecord;
      return needsCaller && name !== JOINED && operands.some((operand) => this.lacksCaller(operand))
        ? "absent"
        : "unknown";
    }
    if (isAboutRecord) return "unknown";
    const [holder] = operands;
    if (
      holder &&
      this.isRoles(holder) &&
      term.kind === "member" &&
      !rights.holdsIdentifier(name) &&
      !/^(\[\]|value|length)$/.test(name)
    )
      return rights.namesOrdinaryRole(name) ? TRUE : FALSE;
    if (rights.holdsRoles(name) || operands.some((operand) => this.isRoles(operand))) return "roles";
    return rights.holdsIdentifier(name) ? "present" : "unknown";
  }

  private hasRight([name = "", ...demands]: string[], isAboutRecord: boolean): Truth {
    if (!isAboutRecord) return this.visitor === "member" && demands.some(rights.namesOrdinaryRole);
    const mayBeOpen = [name, ...demands].some(rights.asksToRead);
    return this.visitor === "anonymous" && !mayBeOpen ? false : "unknown";
  }

  private lacksCaller(term: Term, depth = 3): boolean {
    if (term.kind === "object") return depth > 0 && itemsOf(term).some((item) => this.lacksCaller(item, depth - 1));
    return (term.turnsOn & FROM.caller) !== 0 && this.truthOf(term) === false;
  }
}

export function isOfCallerAlone(term: Term): boolean {
  return (originsOf(term) & (FROM.caller | FROM.input)) === FROM.caller;
}

function asksOfTwo(name: string): boolean {
  return rights.asksIfEqual(name) || rights.asksIfAmong(name) || rights.asksForPrefix(name);
}

function vague(from: number): Worth {
  return from & ~FROM.record ? "unknown" : "setting";
}

function negated(truth: Truth): Truth {
  return typeof truth === "boolean" ? !truth : truth;
}

function worthOfTruth(truth: Truth): Worth {
  return typeof truth === "boolean" ? (truth ? TRUE : FALSE) : truth;
}

/** What a user may do can also turn on their age, their score or their plan. */
function restsOnRoles({ args }: CallTerm, result: Term): boolean {
  if (!(result.turnsOn & FROM.caller) || args.some(({ from }) => from === 0)) return true;
  const namesRole = (part: Term): boolean => rights.holdsRoles(nameOf(part)) || rights.asksForRight(nameOf(part));
  return partsOf(result).some((part) => namesRole(part) && !(part.kind === "call" && part.result));
}
