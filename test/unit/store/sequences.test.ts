import assert from "node:assert/strict";
import fc from "fast-check";
import { fingerprintOf } from "../../../src/findings/fingerprint";
import { arrange, readArrangement } from "../../../src/store/arrange";
import { RandomUser } from "./randomUser";
import { pathOf, uriOf } from "./window";

const RUNS = Number(process.env.ASSAY_PROPERTY_RUNS ?? 150);

const die = fc.nat(999);
const step = fc.record({
  action: fc.constantFrom(...Object.keys(new RandomUser().actions), "insert", "dismiss", "undo"),
  dice: fc.tuple(die, die, die),
  // Sometimes the next step comes before any analysis.
  isHasty: fc.nat(3).map((number) => number === 3),
});
const sequence = fc.tuple(
  fc.array(die, { minLength: 15, maxLength: 15 }),
  fc.array(step, { maxLength: 30, size: "max" }),
);

const label = ({ location, rule, trace = [] }: any) =>
  [rule, ...[location, ...trace].map(({ path, line, column }) => `${path}:${line}:${column}`)].join(" ");
const placed = ({ finding, place, trace }) => ({
  ...finding,
  location: place.location,
  trace: trace.map((each) => each.location),
});

function assertOnItsCode({ window }: RandomUser, location) {
  const document = window.documentAt(location.path);
  assert.equal(document?.text.slice(...document.offsetsOf(location)), location.quote, JSON.stringify(location));
}

/** What holds at every moment. */
async function assertPlaces(user: RandomUser) {
  const { store } = user.window;
  await store.publish();
  assert.equal(new Set(store.entries.map(({ key }) => key)).size, store.entries.length);
  for (const { place, trace } of store.entries) {
    assert.equal(pathOf(place.file), place.location.path);
    for (const { location, isGone } of [place, ...trace]) if (!isGone) assertOnItsCode(user, location);
  }
  for (const { location } of await user.window.exported()) assertOnItsCode(user, location);
}

function assertAnalysis({ window, project }: RandomUser) {
  const shown = window.store.entries.filter(({ finding }) => finding.origin === "analysis");
  assert.deepEqual(shown.map(placed).map(label).sort(), project.flaws(window.unsaved).map(label).sort());
  const listed = arrange(window.store.entries, readArrangement(undefined)).flatMap(({ entries }) => entries);
  assert.deepEqual(new Set(listed), new Set(window.store.entries.filter(({ state }) => state === "open")));
}

function assertDecisions(user: RandomUser) {
  const isAccepted = (quote) =>
    user.project.baseline.some(
      ({ fingerprint }) => fingerprint === fingerprintOf({ rule: "bug", location: { quote } as any }),
    );
  for (const { path, lines, review, isAway } of user.files) {
    if (isAway) assert.deepEqual(user.window.store.entriesIn(uriOf(path)), []);
    for (const [index, line] of isAway ? [] : lines.entries()) {
      const entry = user.window.entryAt(path, index + 1);
      const where = `${path}:${index + 1} ${line.text}`;
      if (line.text.startsWith("bug")) {
        const isReported = review?.lines.includes(line) && !isAccepted(line.text);
        const isShown = entry && entry.state !== "accepted";
        assert.equal(isShown ? entry.finding.title : undefined, isReported ? String(review.number) : undefined, where);
        assert.ok(!isShown || entry.hasThread, where);
        const fix = line.fix?.review === review?.number ? line.fix : undefined;
        if (isShown && (!fix || fix.line)) assert.equal(entry.state === "fixed", lines.includes(fix?.line), where);
      }
      const isDecided = ["open", "dismissed"].includes(entry?.state) && line.isDismissed !== undefined;
      if (isDecided) assert.equal(entry.state === "dismissed", line.isDismissed, where);
    }
  }
}

async function assertCard({ window }: RandomUser) {
  const standings = await window.store.standingsOf(window.store.state.report);
  const open = [...standings.values()].filter(({ state }) => state === "open");
  for (const { entry } of open)
    assert.ok(window.store.entries.some(({ key, state }) => key === entry.key && state === "open"));
  assert.equal((await window.exported()).length, open.length);
  // A flaw with a number in it stands nowhere else, so the card can be held to it.
  for (const [{ location, origin }, { state }] of standings) {
    const live = window.store.entries.find(({ finding }) => finding.location.quote === location.quote);
    if (live && origin === "analysis" && /\d/.test(location.quote)) assert.equal(state, live.state, location.quote);
  }
}

describe("the store, under random sequences of what a user does", () => {
  it("agrees with a fresh analysis after each step, and keeps every decision on its own line", async function () {
    this.timeout(Math.max(60_000, RUNS * 500));
    const holds = fc.asyncProperty(sequence, async ([dice, steps]) => {
      const user = new RandomUser();
      await user.start(dice);
      let textsSinceAnalysis = new Set<string>();
      const texts = () => user.files.map(({ path }) => user.window.textOf(path));
      for (const { action, dice, isHasty } of steps) {
        const before = texts();
        for (const text of before) textsSinceAnalysis.add(text);
        await user.act(action, dice);
        for (const [index, text] of texts().entries()) {
          if (text !== before[index] && textsSinceAnalysis.has(text)) user.forgetTwins(user.files[index]);
        }
        await assertPlaces(user);
        if (isHasty) continue;
        await user.window.settle();
        textsSinceAnalysis = new Set();
        await assertPlaces(user);
        assertAnalysis(user);
        assertDecisions(user);
        await assertCard(user);
      }
    });
    await fc.assert(holds, { seed: 1, numRuns: RUNS });
  });
});
