import { OWASP, type Rule } from "../rule";

/** Input makes a match take too long. */
export const REGEX_RULES = {
  "regex-injection": {
    title: "Regular expression from input",
    category: "injection",
    severity: "medium",
    cwe: 1333,
    owasp: OWASP.injection,
    harm: "An attacker can send a pattern that takes the server minutes to match.",
    advice: "Escape the input before it goes into a pattern, or search for it as plain text.",
    guidance:
      "It is real if the input is compiled as a pattern without escaping. It is not if the input is only the text being searched.",
    flow: { into: ["regex"], from: { input: "high", record: "medium" } },
  },
  "exponential-regex": {
    title: "Regular expression that can hang",
    category: "injection",
    severity: "high",
    cwe: 1333,
    owasp: OWASP.design,
    harm: "The pattern has nested repetitions, so a few dozen chosen characters can keep the process busy for hours.",
    advice: "Rewrite the pattern so that no text can be matched in two ways, or use a linear-time engine such as RE2.",
    guidance:
      "It is real if a repetition inside another can match the same characters, and the match can then fail. It is not if the text is limited to about twenty characters first.",
    flow: { into: ["exponentialMatch"], from: { input: "high", parameter: "medium", option: "medium" } },
  },
  "polynomial-regex": {
    title: "Regular expression that is slow on long text",
    category: "injection",
    severity: "low",
    cwe: 1333,
    owasp: OWASP.design,
    harm: "The time to match grows with the square of the text's length or faster, so 100,000 chosen characters take seconds.",
    advice: "Limit the text's length first, or anchor the pattern and keep neighbouring repetitions from overlapping.",
    guidance:
      "It is real if someone else can supply a text of many thousand characters. It is not if its length is limited first.",
    flow: { into: ["polynomialMatch"], from: { input: "medium", parameter: "medium" } },
  },
} satisfies Record<string, Rule>;
