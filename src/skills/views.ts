// A view holds the secrets that it hides, so it travels beside an envelope and never in it.
import type { MaskedView } from "../workspace/maskedView";
import type { Envelope } from "./envelope";

const views = new WeakMap<Envelope, MaskedView>();

export function withView(envelope: Envelope, view: MaskedView): Envelope {
  views.set(envelope, view);
  return envelope;
}

/** For showing more of a file than the result quotes. A copy of an envelope, or a stored one, has none. */
export function viewBehind(envelope: Envelope): MaskedView | undefined {
  return views.get(envelope);
}
