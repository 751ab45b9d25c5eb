// The routers that set-up code has made, and the values that stand for them.
import type { Frame, Invocation, Run } from "../../flow/run";
import type { Api } from "../../flow/state/api";
import { classOf, type HeapObject, isInstance, lineage } from "../../flow/state/heap";
import { findVariable } from "../../flow/state/scopes";
import { objectValue, type Value } from "../../flow/state/value";
import type { Place } from "../../rules/detection";
import { matchesPattern } from "../../rules/pattern";
import type { Routing, Unseen } from "../../rules/routing/calls/schema";
import type { Step } from "../endpoint";
import { type Frameworks, libraryNamesOf } from "./frameworks";
import { placeOfCall } from "./operands";
import { type Branch, rootOf, type RouteNode } from "./routeNode";

export class Routers {
  /** In the order in which they were made. */
  readonly nodes: RouteNode[] = [];
  /** What each name of middleware stands for. */
  readonly names = new Map<string, Step[]>();
  /** Those that the code at work stands in. */
  branches: readonly Branch[] = [];
  /** For an outer router, the group that takes what is added to it now. */
  private readonly openGroups = new Map<RouteNode, RouteNode>();
  private readonly byObject = new Map<HeapObject, RouteNode>();
  private readonly objects = new Map<RouteNode, HeapObject>();
  private readonly standing = new Map<Routing, RouteNode>();
  private readonly loose = new Map<string, RouteNode>();

  constructor(
    private readonly run: Run,
    private readonly frameworks: Frameworks,
  ) {}

  make(routing: Routing, kind: RouteNode["kind"], place: Place, parent?: RouteNode): RouteNode {
    const { branches } = this;
    const node: RouteNode = { routing, kind, place, branches, parent, children: [], paths: [], steps: [], skipped: [] };
    parent?.children.push(node);
    this.nodes.push(node);
    return node;
  }

  /** From now on the object, an instance of the project's own kind of router, is that node. */
  bind(object: HeapObject, node: RouteNode): void {
    this.byObject.set(object, node);
    this.objects.set(node, object);
    for (const name of node.routing.selves ?? []) object.cell(name).value = objectValue(object);
  }

  objectOf(node: RouteNode): HeapObject {
    let object = this.objects.get(node);
    if (object) return object;
    this.bind((object = this.run.store.allocate("object")), node);
    if (node.parent) object.parents = [objectValue(this.objectOf(node.parent))];
    return object;
  }

  valueOf(node: RouteNode): Value {
    return objectValue(this.objectOf(node));
  }

  /** Does the work of a group's function. */
  within<Result>(group: RouteNode, work: () => Result): Result {
    if (!group.routing.groupsInPlace) return work();
    const root = rootOf(group);
    const outer = this.openGroupOf(root);
    this.openGroups.set(root, group);
    try {
      return work();
    } finally {
      this.openGroups.set(root, outer);
    }
  }

  inBranches(branches: readonly Branch[], work: () => void): void {
    const outer = this.branches;
    this.branches = branches;
    try {
      work();
    } finally {
      this.branches = outer;
    }
  }

  /** Steps that are put on a node in a branch in which it was not made may not run. */
  addedTo(node: RouteNode, steps: Step[]): Step[] {
    const isSure = this.branches.every((branch) => node.branches.includes(branch));
    return isSure ? steps : steps.map((step) => ({ ...step, isConditional: true }));
  }

  openGroupOf(node: RouteNode): RouteNode {
    return this.openGroups.get(node) ?? node;
  }

  nodesIn({ objects }: Value): RouteNode[] {
    return objects.flatMap((object) => this.byObject.get(object) ?? []);
  }

  readonly isNode = ({ objects }: Value): boolean => objects.some((object) => this.byObject.has(object));

  /** It is a node, or has one among its items or fields. */
  holdsNode(value: Value, depth: number): boolean {
    const holds = (object: HeapObject): boolean =>
      object.shape !== "scope" && object.entries().some(([, held]) => this.holdsNode(held, depth - 1));
    return this.isNode(value) || (depth > 0 && value.objects.some(holds));
  }

  /** The routers that a method is called on. A struct has the methods of one that it embeds. */
  receiversOf({ receiver }: Invocation, target: Value): RouteNode[] {
    if (!receiver) return [];
    const [object] = receiver.objects;
    const mayEmbed = object && isInstance(object) && target.apis.length > 0 && !this.isNode(receiver);
    const held = mayEmbed ? object.entries().find(([, field]) => this.isNode(field))?.[1] : receiver;
    return held ? this.nodesIn(held) : [];
  }

  /** Stands in for a router whose making was not seen. `isGuess` if only its name as written says that it is one. */
  unseenReceiver(
    frame: Frame,
    call: Invocation,
    written: Api,
    target: Value,
  ): { node: RouteNode; isGuess: boolean } | undefined {
    const { file } = frame;
    const { receiver, name } = call;
    const hasMethod = ({ routing }: { routing: Routing }): boolean =>
      routing.calls?.some(({ named }) => matchesPattern(named, name)) ?? false;
    const owners = receiver ? libraryNamesOf(receiver) : target.apis.map(({ path }) => file.rules.named(ownerOf(path)));
    const typed = owners.flatMap((api) => {
      const { unseen, makers } = this.frameworks.rulesFor(file, api);
      return [
        ...unseen,
        ...makers.flatMap(({ routing, maker }) => (maker.is === "part" ? [] : { routing, unseen: maker })),
      ];
    });
    const sure = typed.find(hasMethod);
    const holder = call.site?.callee.kind === "member" ? call.site.callee.object : undefined;
    const isUntyped = owners.length === 0 || (holder?.kind === "name" && !findVariable(frame.scope, holder.name));
    const isInClass = receiver?.objects.some((object) => /^\w/.test(classOf(object)?.class?.definition.name ?? ""));
    const mayBeMeant = ({ unseen }: { unseen: Unseen }): boolean =>
      unseen.isAtTopLevel ? !isInClass : isUntyped || !unseen.api.endsWith("*");
    const guessed = this.frameworks.rulesFor(file, written).unseen.filter(mayBeMeant).find(hasMethod);
    const { routing, unseen } = sure ?? guessed ?? {};
    if (!routing || !unseen) return undefined;
    return { node: this.standIn(frame, call, routing, unseen, written), isGuess: !sure };
  }

  standingRouter(routing: Routing, place: Place): RouteNode {
    let node = this.standing.get(routing);
    if (!node) this.standing.set(routing, (node = this.make(routing, "application", place)));
    return node;
  }

  private standIn({ file, run }: Frame, call: Invocation, routing: Routing, unseen: Unseen, written: Api): RouteNode {
    const place = placeOfCall(file, call);
    const [object] = call.receiver?.objects ?? [];
    if (unseen.isStanding && object?.class) return this.ofClass(object, routing, place);
    if (unseen.isStanding) return this.standingRouter(routing, place);
    const [outermost] = run.calls;
    const key = `${file.path} ${outermost?.definition.start} ${ownerOf(written.path)}`;
    let node = this.loose.get(key);
    if (!node) this.loose.set(key, (node = Object.assign(this.make(routing, unseen.is, place), { isLoose: true })));
    return node;
  }

  /** An application that is a class starts with the middleware of its bases. */
  private ofClass(type: HeapObject, routing: Routing, place: Place): RouteNode {
    const node = this.make(routing, "application", place);
    const base = lineage(classOf(type) ?? type).flatMap((ancestor) => this.byObject.get(ancestor) ?? [])[0];
    node.children = base?.children.filter(({ kind }) => kind === "middleware") ?? [];
    this.bind(type, node);
    return node;
  }
}

function ownerOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("."), 0));
}
