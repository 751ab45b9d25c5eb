import assert from "node:assert/strict";
import { fixMarked, unmarked } from "../support/mechanicalFix";

/** Where the stage has put the servers' sockets, the drivers and Python. */
export const places = JSON.parse(process.env.ASSAY_TEST_DATABASES ?? "null");
assert.ok(places, "Run these with: npm test -- databases");

export const CREATE =
  "CREATE TABLE IF NOT EXISTS users (id INTEGER, name VARCHAR(80), password VARCHAR(80), born DATE)";
export const RESET = [
  "DELETE FROM users",
  "INSERT INTO users VALUES (1, 'ann', 'tulip', '1990-05-01'), (2, 'bob', '007', '2001-12-24'), (3, '7', 'x?y', NULL)",
];
export const DUMP = "SELECT id, name, password FROM users ORDER BY id";
export const USERS = [
  [1, "ann", "tulip"],
  [2, "bob", "007"],
  [3, "7", "x?y"],
];

/** What JSON can hold besides text. Pasted into a query, none of these has a quote in JavaScript or Python. */
const NOT_TEXT = [0, 1, 7, 1.5, true, false, null, [], [0], [7], [1, 2], {}];
const STRUCTURED_ATTACKS = [{ password: 1 }, { name: 1 }, ["x' OR 'a' = 'a"], [["x", "y"]], "\\", "\\' OR 1=1 -- "];
const ALWAYS_TRUE = "x' OR 'a' = 'a";

const findsNothing = ({ rows, table }) => assert.deepEqual({ rows, table }, { rows: [], table: USERS });

/**
 * `@` is where the input is pasted. The first honest input finds or changes a row, and the attack works before the fix.
 * `isHarmless` holds of what each attack does afterwards. With `mayFail`, the column takes only some values.
 */
export const CASES = [
  {
    title: "a login",
    sql: "SELECT id FROM users WHERE name = 'ann' AND password = '@'",
    honest: ["tulip", "wrong", "", "é", "$1", "?", "%s", ...NOT_TEXT],
  },
  {
    title: "a search",
    sql: "SELECT id FROM users WHERE name LIKE '%@%' ORDER BY id",
    honest: ["n", "", "_", ...NOT_TEXT.filter((input) => String(input) !== "")],
    attack: "x' OR 'a' LIKE '",
  },
  {
    title: "a value twice, in a join and a subquery",
    sql: "SELECT a.id FROM users a JOIN users b ON b.name='@'AND a.id = b.id WHERE a.id IN (SELECT id FROM users WHERE name = '@')",
    honest: ["bob", ...NOT_TEXT],
  },
  {
    title: "a number in quotes",
    sql: "SELECT name FROM users WHERE id = '@'",
    honest: ["2", 2, "9"],
    attack: "0' OR 'a' = 'a",
    mayFail: true,
    otherAttacks: [{ id: 1 }, ["0' OR 'a' = 'a"]],
  },
  {
    title: "a range of dates",
    sql: "SELECT id FROM users WHERE born BETWEEN '1980-01-01' AND '@'",
    honest: ["1990-05-01", "2010-01-01", "1985-01-01"],
    attack: "1900-01-01' OR 'a' = 'a",
    otherAttacks: [],
    mayFail: true,
  },
  {
    title: "a condition on groups",
    sql: "SELECT name FROM users GROUP BY name HAVING max(password) = '@'",
    honest: ["007", ...NOT_TEXT],
  },
  {
    title: "a percent sign of the query's own",
    sql: "SELECT id FROM users WHERE name LIKE 'a%' AND password = '@'",
    honest: ["tulip", ...NOT_TEXT],
    feature: "percent",
  },
  {
    title: "a question mark of the query's own",
    sql: "SELECT id FROM users WHERE password = 'x?y' AND name = '@'",
    honest: ["7", ...NOT_TEXT],
    feature: "questionMark",
  },
  {
    title: "a key without quotes",
    sql: "SELECT name FROM users WHERE id = @",
    honest: ["2", 2, "9", "-1", 0],
    attack: "1 OR 1=1",
    otherAttacks: ["id", { id: 1 }, ["1 OR 1=1"], [1, 2]],
    mayFail: true,
    feature: "key",
  },
  { title: "a deletion", sql: "DELETE FROM users WHERE name = '@';", honest: ["bob", ...NOT_TEXT] },
  {
    title: "an update",
    sql: "UPDATE users SET password = 'new @' WHERE name = '@'",
    honest: ["bob", ...NOT_TEXT],
    attack: "x' WHERE 1=1 -- ",
  },
  {
    title: "an insertion",
    sql: "INSERT INTO users (id, name, password) VALUES (4, '@', 'initial')",
    honest: ["cy", ...NOT_TEXT],
    attack: "cy', 'chosen'), (5, 'dee",
    isHarmless: ({ table }) =>
      assert.deepEqual(
        [table.slice(0, 3), table.slice(3).map(([id, , password]) => [id, password])],
        [USERS, [[4, "initial"]]],
      ),
  },
];

/**
 * Tests one driver. `program(sql, style)` writes the flawed code, and `run` resolves to what each program does with
 * each of its inputs, on a fresh table: `{ rows, table }`, with `failed` if the query threw.
 */
export function checkDriver({ path, styles, program, run, refuses = [] }) {
  const trials = CASES.flatMap((example) => styles.map((style) => ({ ...example, style }) as any));
  before(async () => {
    for (const trial of trials) {
      const marked = program(trial.sql, trial.style);
      const { attack = ALWAYS_TRUE, otherAttacks = STRUCTURED_ATTACKS, honest } = trial;
      const inputs = [...honest, attack, ...otherAttacks];
      trial.fix = await fixMarked({ cwe: 89 }, path, marked);
      trial.programs = trial.fix.text ? [unmarked(marked), trial.fix.text].map((text) => ({ text, inputs })) : [];
    }
    const outcomes = await run(trials.flatMap(({ programs }) => programs));
    for (const trial of trials) [trial.before, trial.after] = outcomes.splice(0, trial.programs.length);
  });

  for (const { title, feature, honest, mayFail, isHarmless = findsNothing } of CASES as any[]) {
    const isRefused = refuses.includes(feature);
    it(`${title}: ${isRefused ? "no fix" : "the same for honest input, and nothing for an attack"}`, () => {
      for (const { fix, before, after } of trials.filter((trial) => trial.title === title)) {
        assert.equal(fix.text === undefined, isRefused, fix.refusal ?? fix.text);
        if (isRefused) continue;
        assert.ok(!before[0].failed, before[0].failed);
        assert.throws(() => findsNothing(before[0]), "The first honest input does nothing.");
        assert.throws(() => isHarmless(before[honest.length]), "The attack does not work before the fix.");
        for (const [index, input] of honest.entries()) {
          if (mayFail && before[index].failed) continue;
          const seen = ({ rows, table, failed }) => ({ input, code: fix.text, rows, table, failed: Boolean(failed) });
          assert.deepEqual(seen(after[index]), seen(before[index]));
        }
        const attacked = after.slice(honest.length);
        assert.ok(mayFail || !attacked[0].failed, attacked[0].failed);
        for (const outcome of attacked) (outcome.failed ? findsNothing : isHarmless)(outcome);
      }
    });
  }
}
