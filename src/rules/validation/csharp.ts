import type { Validator } from "../constraint";

export const dataAnnotations: Validator = {
  name: "Data annotations",
  constraints: [
    { api: "RegularExpression", does: "matches", use: "matchesWhole", inDeclaration: true },
    { api: "{AllowedValues,EnumDataType}", does: "harmless", inDeclaration: true },
    { api: "**.ModelState.IsValid", does: "isValid" },
  ],
  annotations: { refusesWith: "ApiController", alwaysCascades: true },
  examples: [],
};
