import { OWASP, type FlowRule, type Rule } from "../rule";
import { FROM_CLIENT } from "./origins";

const FROM_ANY_CALLER: FlowRule["from"] = { ...FROM_CLIENT, parameter: "medium", option: "medium", local: "low" };

/** Input becomes part of a text that something interprets. */
export const INJECTION_RULES = {
  "sql-injection": {
    title: "SQL injection",
    category: "injection",
    severity: "critical",
    cwe: 89,
    owasp: OWASP.injection,
    harm: "An attacker can change the query, and so read or alter other data.",
    advice: "Pass values as bound parameters. Take a table, column or sort order from a fixed list.",
    guidance:
      "It is real if the input becomes part of the query's text. It is not if the input is bound as a parameter, made a number, or compared with a fixed list first.",
    flow: {
      into: ["sql"],
      from: { ...FROM_CLIENT, parameter: "medium", local: "low", option: "low" },
      parametersMustBeBuilt: true,
    },
  },
  "nosql-injection": {
    title: "NoSQL injection",
    category: "injection",
    severity: "high",
    cwe: 943,
    owasp: OWASP.injection,
    harm: "An attacker can send a query operator or a script in place of a value, and so match records that are not theirs.",
    advice: "Check that each value is a string or a number, or wrap it in $eq. Do not build $where from input.",
    guidance:
      "It is real if the client can send an object where the query expects a plain value, or text that goes into $where. It is not if the value's type is checked or converted first.",
    flow: { into: ["nosql"], from: { input: "high" } },
  },
  "command-injection": {
    title: "Command injection",
    category: "injection",
    severity: "critical",
    cwe: 78,
    owasp: OWASP.injection,
    harm: "An attacker can run commands of their own on the machine.",
    advice: "Start a fixed program with a list of arguments and no shell.",
    guidance:
      "It is real if the input reaches a shell's command line or chooses the program. It is not if it is one argument of a fixed program with no shell, or is quoted for the shell or checked against a strict pattern.",
    flow: { into: ["command"], from: FROM_ANY_CALLER },
  },
  "argument-injection": {
    title: "Argument injection",
    category: "injection",
    severity: "high",
    cwe: 88,
    owasp: OWASP.injection,
    harm: "An attacker can give the program an option of their choice, which can write a file or run a command.",
    advice:
      'Put "--" before the value, or refuse a value that starts with "-". Pass each argument as an item of a list.',
    guidance:
      'It is real if the input can start an argument where the program reads options. It is not if it follows "--", is the value of an option, or cannot start with "-".',
    flow: { into: ["option"], from: FROM_CLIENT },
  },
  "code-injection": {
    title: "Code injection",
    category: "injection",
    severity: "critical",
    cwe: 94,
    owasp: OWASP.injection,
    harm: "An attacker can run code of their own inside the program.",
    advice: "Do not evaluate text. Parse data with a parser such as JSON's, and choose behaviour from a fixed table.",
    guidance:
      "It is real if the input is evaluated as code or as an expression, or names the code to load. It is not if only constants or numbers can get there.",
    flow: { into: ["code"], from: { ...FROM_ANY_CALLER, stored: "medium" } },
  },
  "template-injection": {
    title: "Template injection",
    category: "injection",
    severity: "critical",
    cwe: 1336,
    owasp: OWASP.injection,
    harm: "An attacker can write template expressions, which usually lets them run code.",
    advice: "Keep the template constant, and pass input to it as variables.",
    guidance:
      "It is real if the input becomes part of the template's source. It is not if it is only a variable given to a fixed template.",
    flow: { into: ["template"], from: { ...FROM_CLIENT, stored: "medium" } },
  },
  "ldap-injection": {
    title: "LDAP injection",
    category: "injection",
    severity: "high",
    cwe: 90,
    owasp: OWASP.injection,
    harm: "An attacker can change the filter, and so match other entries or pass a login.",
    advice: "Escape each value for an LDAP filter, or use the library's filter arguments.",
    guidance:
      "It is real if the input is part of a filter or a distinguished name without LDAP escaping. HTML or SQL escaping does not help.",
    flow: { into: ["ldap"], from: FROM_CLIENT },
  },
  "xpath-injection": {
    title: "XPath injection",
    category: "injection",
    severity: "high",
    cwe: 643,
    owasp: OWASP.injection,
    harm: "An attacker can change the expression, and so read other parts of the document.",
    advice: "Pass values as XPath variables.",
    guidance:
      "It is real if the input is part of the expression's text. It is not if it is bound as a variable or limited to letters and digits.",
    flow: { into: ["xpath"], from: FROM_CLIENT },
  },
  "header-injection": {
    title: "Header injection",
    category: "injection",
    severity: "medium",
    cwe: 113,
    owasp: OWASP.injection,
    harm: "An attacker can add headers of their own to the response or the message.",
    advice: "Keep header names constant, and refuse values that hold a line break.",
    guidance:
      "It is real if the input names a header, or can put a line break into one that the library does not check. Most current servers refuse line breaks in a value.",
    flow: { into: ["header"], from: { input: "medium" } },
  },
  xss: {
    title: "Cross-site scripting",
    category: "injection",
    severity: "high",
    cwe: 79,
    owasp: OWASP.injection,
    harm: "An attacker can run a script in another user's browser, with that user's session.",
    advice: "Escape the value for HTML, or render it through a template that escapes. In the DOM, set textContent.",
    guidance:
      "It is real if the input reaches HTML without being escaped or sanitised. It is not if the response is JSON or plain text.",
    flow: { into: ["html"], from: { ...FROM_CLIENT, stored: "medium" } },
  },
} satisfies Record<string, Rule>;
