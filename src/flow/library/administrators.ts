// Whether the names in a route's middleware or a handler's declaration say that only administrators get through.
import type { Expression } from "../../languages/ir";
import { walkExpression } from "../../languages/walk";
import { writtenName } from "../evaluator/names";
import type { Closure } from "../state/heap";

const ADMINISTRATOR = /^(admins?|administrators?|superadmin|superuser|elevation|elevated)$/;
/** Beside one of those, these make a name that of a check, and not of a schema or a page. */
const CHECKS = /^(is|requires?|required|only|ensure|check|verify|auth|guard|middleware|user|role|controller)$/;
/** `isAdminOrOwner` and `notAdmin`. */
const WIDENS = /^(or|not|non)$/;
const OTHER_ROLE = /^(role_)?(users?|members?|managers?|editors?|moderators?|owners?|guests?|all|allowanonymous)$/i;
/** The text that such a call is given names roles. */
const TAKES_ROLES = /auth|role|secured|granted|guard/i;

export function isDeclaredForAdministrators({ definition, owner }: Closure): boolean {
  const type = owner?.class?.definition;
  return admitsOnlyAdministrators([
    ...definition.decorators,
    ...definition.parameters.flatMap(({ decorators }) => decorators),
    ...(type?.decorators ?? []),
    ...(type?.bases ?? []),
  ]);
}

export function admitsOnlyAdministrators(checks: readonly Expression[]): boolean {
  const names = checks.flatMap(rolesAndChecksIn);
  return names.some(namesAdministrator) && !names.some((name) => OTHER_ROLE.test(name));
}

function namesAdministrator(name: string): boolean {
  const words = name.split(/_|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  if (!words.some((word) => ADMINISTRATOR.test(word)) || words.some((word) => WIDENS.test(word))) return false;
  return words.length === 1 || words.some((word) => CHECKS.test(word));
}

/** The last name of each value, so that `admin.route(…)` says nothing. */
function rolesAndChecksIn(node: Expression): string[] {
  if (node.kind === "list") return node.items.flatMap(({ value }) => rolesAndChecksIn(value));
  const name = writtenName(node);
  if (name === undefined) return [];
  if (node.kind !== "call") return [name];
  const args = node.args.map(({ value }) => value);
  return [name, ...args.flatMap(rolesAndChecksIn), ...(TAKES_ROLES.test(name) ? args.flatMap(wordsOfTextsIn) : [])];
}

function wordsOfTextsIn(argument: Expression): string[] {
  const words: string[] = [];
  walkExpression(argument, (node) => {
    if (node.kind === "literal") words.push(...(String(node.value).match(/\w+/g) ?? []));
  });
  return words;
}
