import { checkEach } from "./check";

describe("a YAML loader of the project's own", () => {
  checkEach("app.py", {
    "is as safe as the one that it extends": `
import yaml
from flask import request
class Tagged(yaml.SafeLoader): pass
class Nested(Tagged): pass
class Open(yaml.Loader): pass
def layout():
    yaml.load(request.data, Loader=Tagged)
    yaml.load_all(request.data, Nested)
    yaml.load(request.data, Loader=Open) # ! unsafe-deserialization
`,
  });
});
