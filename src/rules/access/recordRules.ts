import { OWASP, type Rule } from "../rule";

/** The flaws in how a route picks the records that it works on. */
export const RECORD_RULES = {
  "record-without-owner": {
    title: "Record picked by the client's id, whoever owns it",
    category: "accessControl",
    severity: "high",
    cwe: 639,
    owasp: OWASP.accessControl,
    harm: "By sending another id, a user can read or change someone else's record. Other routes keep such records to their owner.",
    advice: "Add the owner or the tenant to the query as the sibling does, or check the record before it is used.",
    guidance:
      "It is real if one user can reach a record that belongs to another user or tenant. It is not if every user may do this to any such record, the id is a secret, or a default scope or a policy that is not shown limits the query.",
  },
  "check-on-another-id": {
    title: "Rights checked on one id while another is used",
    category: "accessControl",
    severity: "high",
    cwe: 862,
    owasp: OWASP.accessControl,
    harm: "The client chooses both ids and nothing ties them together, so a user can pass the check with something of their own and reach someone else's record.",
    advice: "Load the record through the parent that was checked, or check the rights on the record itself.",
    guidance:
      "It is real if the record can belong to another parent than the one that was checked. It is not if the code compares the two, or any user may use any such record.",
  },
} satisfies Record<string, Rule>;
