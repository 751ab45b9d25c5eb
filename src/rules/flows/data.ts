import { OWASP, type Rule } from "../rule";

const IS_PASSWORD = /(pass(word|wd)?|pwd)\d?\)?\/$/i;

/** Data goes where it is exposed, or is trusted more than it deserves. */
export const DATA_RULES = {
  "plaintext-password": {
    title: "Password stored as plain text",
    category: "authAndSession",
    severity: "high",
    cwe: 256,
    owasp: OWASP.design,
    harm: "Anyone who can read the database or a backup has every user's password.",
    advice: "Store only an Argon2, scrypt or bcrypt hash, and check a password with that library's own function.",
    guidance:
      "It is real if a user's password is written to the database, or looked up in it, as it was typed. It is not if the database or a hook hashes it.",
    flow: { into: ["storage"], from: { input: "medium" }, named: IS_PASSWORD },
  },
  "password-logged": {
    title: "Password written to a log",
    category: "dataProtection",
    severity: "medium",
    cwe: 532,
    owasp: OWASP.logging,
    harm: "Everyone who can read the logs has users' passwords.",
    advice: "Leave the password out of the message.",
    guidance: "It is real if the value is a user's password. It is not if it is masked first.",
    flow: { into: ["log"], from: { input: "high" }, named: IS_PASSWORD },
  },
  "untrusted-session-data": {
    title: "Untrusted data in the session",
    category: "authAndSession",
    severity: "low",
    cwe: 501,
    owasp: OWASP.design,
    harm: "Code that trusts the session will trust what the client chose.",
    advice: "Validate the value first, or store what the server looked up in its place.",
    guidance:
      "It is real if unchecked input is stored in the session and later trusted, as a user name or a role is. It is not if it was verified first.",
    flow: { into: ["session"], from: { input: "medium" } },
  },
  "error-exposure": {
    title: "Error details sent to the client",
    category: "dataProtection",
    severity: "low",
    cwe: 209,
    owasp: OWASP.exceptions,
    harm: "Stack traces and error texts show paths, queries and versions that help an attacker.",
    advice: "Log the error, and answer with a fixed message.",
    guidance:
      "It is real if a stack trace or the text of an unexpected error reaches the response in production. It is not if the message was written for users.",
    flow: { into: ["html", "response"], from: { stack: "high", error: "low" } },
  },
  "weak-randomness": {
    title: "Predictable random value",
    category: "dataProtection",
    severity: "medium",
    cwe: 330,
    owasp: OWASP.cryptography,
    harm: "An attacker who has seen a few of these values can work out the others.",
    advice: "Use the platform's secure generator: crypto.randomBytes, secrets or SecureRandom.",
    guidance:
      "It is real if the value must be hard to guess, as a token, key, password or session id must. It is not if it only varies timing, order or display.",
    flow: { into: ["secret"], from: { random: "high" }, isReportedAtSource: true },
  },
} satisfies Record<string, Rule>;
