import type { Validator } from "../constraint";

const VALIDATION = "{jakarta,javax}.validation";
const SPRING = "org.springframework.validation";
/** A constraint in a group is checked only where that group is asked for. */
const IN_NO_GROUP = [{ argument: "groups", not: true }];

export const beanValidation: Validator = {
  name: "Bean Validation",
  constraints: [
    {
      api: `${VALIDATION}.constraints.Pattern`,
      does: "matches",
      argument: "regexp",
      use: "matchesWhole",
      when: IN_NO_GROUP,
      inDeclaration: true,
    },
    {
      api: `{${VALIDATION}.constraints.{Digits,Min,Max,DecimalMin,DecimalMax},org.hibernate.validator.constraints.UUID}`,
      does: "harmless",
      when: IN_NO_GROUP,
      inDeclaration: true,
    },
    { api: `{${VALIDATION}.Valid,${SPRING}.annotation.Validated}`, does: "cascades" },
    { api: `${SPRING}.{BindingResult,Errors}.has{,Field}Errors`, does: "isInvalid", when: [{ not: true }] },
  ],
  annotations: { hasAccessors: true, reportsTo: `${SPRING}.{BindingResult,Errors}` },
  examples: [],
};
