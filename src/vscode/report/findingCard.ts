import type { Location } from "../../core/document";
import { shorten } from "../../core/text";
import { locationLabel, verdictLabel } from "../../findings/labels";
import type { Finding, Report } from "../../findings/report";
import { abilitiesOf, ACTIONS } from "../findings/abilities";
import type { LedgerEntry, LedgerPlace } from "../findings/ledger";
import { capitalized, factsOf, roleOfStep } from "../findings/wording";
import { type Content, type Html, html } from "./html";

/** The finding as it stands now. `gone`: a later look no longer found it. `unplaced`: it never stood in an editor. */
export type EntryOf = (finding: Finding, report: Report) => LedgerEntry | "gone" | "unplaced";

const MAX_QUOTE_LENGTH = 600;
const SETTLED = { dismissal: "Dismissed", comment: "Ignored by a comment", fix: "Fixed" };
const ON_THE_CARD = new Set(["proposeFix", "explainFinding", "showRule", "dismissFinding", "undismissFinding"]);

export function findingCard(finding: Finding, report: Report, entryOf: EntryOf, state: "open" | "closed"): Html {
  const standing = entryOf(finding, report);
  const entry = typeof standing === "string" ? undefined : standing;
  const { title, severity, explanation, fix } = finding;
  const location = entry?.place.location ?? finding.location;
  const status = statusOf(standing);
  const verdict = verdictLabel(finding);
  const id = entry?.key ?? finding.id;
  return html`<details
    id="${id}"
    aria-label="${title}"
    class="finding ${severity} ${status && "settled"}"
    ${state === "open" && html`open`}
  >
    <summary id="summary ${id}">
      <span class="severity">${capitalized(severity)}</span>
      <h3 class="title">${title}</h3>
      ${status && html`<span class="status">${status}</span>`}
      <span class="muted">${location && locationLabel(location)}</span>
    </summary>
    <p>${explanation}</p>
    ${evidence(finding, entry)} ${fix && html`<p><strong>Fix:</strong> ${fix.description}</p>`}
    ${verdict && html`<p>${verdict}</p>`}
    <p class="muted">${[finding.rule, ...factsOf(finding)].join(" · ")}</p>
    ${entry && !entry.place.isGone && actions(entry)}
  </details>`;
}

/** Nothing, while it is open. */
export function statusOf(standing: ReturnType<EntryOf>): string | undefined {
  if (typeof standing === "string") return standing === "gone" ? "No longer listed" : undefined;
  return standing.settledBy ? SETTLED[standing.settledBy] : standing.place.isGone ? "Code changed" : undefined;
}

function evidence({ trace = [], location }: Finding, entry?: LedgerEntry): Content {
  if (trace.length === 0) return location && code(location, entry?.key, entry?.place);
  const steps = trace.map((step, index) => {
    const role = roleOfStep(index, trace.length);
    return html`<li>${role && `${role}: `}${code(step, entry?.key, entry?.trace[index], index)}</li>`;
  });
  return html`<ol class="trace" aria-label="Trace">
    ${steps}
  </ol>`;
}

function code(reported: Location, key?: string, place?: LedgerPlace, step?: number): Html {
  const label = locationLabel(place?.location ?? reported);
  const link =
    place &&
    html`<button class="link" id="step ${step} ${key}" data-key="${key}" data-step="${step}">${label}</button>`;
  return html`${link ?? html`<span class="muted">${label}</span>`}
  ${reported.quote && html`<pre><code>${shorten(reported.quote, MAX_QUOTE_LENGTH)}</code></pre>`}`;
}

function actions(entry: LedgerEntry): Html {
  const { key } = entry;
  const buttons = abilitiesOf(entry)
    .filter((action) => ON_THE_CARD.has(action))
    .map(
      (action) =>
        html`<button id="${action} ${key}" class="action ${action}" data-key="${key}" data-action="${action}">
          ${ACTIONS[action]}
        </button>`,
    );
  return html`<div class="actions">${buttons}</div>`;
}
