import type { Location } from "../../core/document";
import { shorten } from "../../core/text";
import { locationLabel, verdictLabel } from "../../findings/labels";
import type { Finding } from "../../findings/report";
import { routesSentence } from "../../findings/routes";
import type { Entry, Place } from "../../store/entry";
import type { Standing, Standings } from "../../store/standings";
import { abilitiesOf, ACTIONS } from "../findings/abilities";
import { capitalized, factsOf, roleOfStep } from "../findings/wording";
import { type Content, type Html, html } from "./html";

const MAX_QUOTE_LENGTH = 600;
const STATUS: Record<Standing["state"], string | undefined> = {
  open: undefined,
  dismissed: "Dismissed",
  ignored: "Ignored by a comment",
  accepted: "Accepted in the baseline",
  fixed: "Fixed",
  changed: "Code changed",
  deleted: "File is gone",
  unlisted: "No longer listed",
};
const ON_THE_CARD = new Set(["proposeFix", "explainFinding", "showRule", "dismissFinding", "undismissFinding"]);

export function findingCard(
  reported: Finding,
  standings: Standings,
  state: "open" | "closed",
  sameEdit?: string,
): Html {
  const standing = standings.get(reported);
  const entry = standing?.entry;
  const finding = entry?.finding ?? reported;
  const { title, severity, explanation, fix } = finding;
  const location = standing?.place?.location ?? finding.location;
  const status = statusOf(standing);
  const [verdict, routes] = [verdictLabel(finding), routesSentence(finding)];
  const { id } = reported;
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
    ${routes && html`<p>${routes}</p>`} ${evidence(finding, entry)}
    ${fix && html`<p><strong>Fix:</strong> ${fix.description}</p>`} ${sameEdit && html`<p>${sameEdit}</p>`}
    ${verdict && html`<p>${verdict}</p>`}
    <p class="muted">${[finding.rule, ...factsOf(finding)].join(" · ")}</p>
    ${entry && actions(entry)}
  </details>`;
}

/** Nothing, while it is open. */
export function statusOf(standing: Standing | undefined): string | undefined {
  return standing && STATUS[standing.state];
}

function evidence({ trace = [], location }: Finding, entry?: Entry): Content {
  if (trace.length === 0) return location && code(location, entry?.key, entry?.place);
  const steps = trace.map((step, index) => {
    const role = roleOfStep(trace, index);
    return html`<li>${role && `${role}: `}${code(step, entry?.key, entry?.trace[index], index)}</li>`;
  });
  return html`<ol class="trace" aria-label="Trace">
    ${steps}
  </ol>`;
}

function code(reported: Location, key?: string, place?: Place, step?: number): Html {
  const label = locationLabel(place?.location ?? reported);
  const link =
    place &&
    html`<button class="link" id="step ${step} ${key}" data-key="${key}" data-step="${step}">${label}</button>`;
  return html`${link ?? html`<span class="muted">${label}</span>`}
  ${reported.quote && html`<pre><code>${shorten(reported.quote, MAX_QUOTE_LENGTH)}</code></pre>`}`;
}

function actions(entry: Entry): Html {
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
