/** A condition of a rewrite could not be proved. The message follows "No rule can rewrite this:". */
export class Refusal extends Error {}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}
