import { TYPE_FORMS } from "../../languages/ir";
import type { Validator } from "../constraint";

export const declaredTypes: Validator = {
  name: "Declared types",
  constraints: [
    { api: TYPE_FORMS.choice, does: "harmless" },
    { api: TYPE_FORMS.list, does: "items" },
    { api: TYPE_FORMS.union, does: "either", argument: "any" },
    { api: TYPE_FORMS.annotated, does: "annotated" },
  ],
  examples: [],
};
