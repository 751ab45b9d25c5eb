import { checkFixes } from "../../support/mechanicalFix";

const OTHER_LOAD = /not a call of PyYAML/;
const TAGS = /tags that the safe loader lacks/;

describe("the safe YAML loader", () => {
  checkFixes(502, "a.py", "import yaml", {
    "takes the place of an unsafe one": ["«yaml.load(text, Loader=yaml.Loader)»", "yaml.safe_load(text)"],
    "keeps a stream of documents": ["«yaml.unsafe_load_all(text)»", "yaml.safe_load_all(text)"],
    "not of the project's own loader": [
      "class Loader(yaml.SafeLoader): pass\n«yaml.load(text, Loader=Loader)»",
      /not one of PyYAML's own/,
    ],
    "not where tags are added": ['yaml.add_constructor("!env", env)\n«yaml.load(text, yaml.Loader)»', TAGS],
    "not where a class has a tag": ["class A(yaml.YAMLObject): pass\n«yaml.unsafe_load(text)»", TAGS],
    "not where objects are written": ["text = yaml.dump((1, 2))\n«yaml.unsafe_load(text)»", TAGS],
    "not for ruamel's object": ["def f():\n  yaml = YAML()\n  «yaml.load(text)»", OTHER_LOAD],
    "not for pickle": ["import pickle\n«pickle.load(file)»", OTHER_LOAD],
  });
});
