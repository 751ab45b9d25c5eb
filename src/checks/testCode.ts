import { isTestFile } from "../program/testFiles";

const EXAMPLE_MARK = /(?<=^|\/)examples?\/|\.stories(?=\.)/g;
const LOOSE_FOLDER = /(^|\/)(tests?|specs?|[\w.]+\.\w*Tests?)\//i;
const LOOSE_NAME = /(^|\/)(test_[^/]*|tests?\.\w+)$|[._-](test|spec)\.\w+$|[a-z\d]Tests?\.(java|cs|php)$/;

/**
 * An example that users copy gets every check, so it is no test here. A wrong guess hides no security flaw, so looser
 * names count than in a scan.
 */
export function isTestCode(path: string): boolean {
  return isTestFile(path.replace(EXAMPLE_MARK, "")) || LOOSE_FOLDER.test(path) || LOOSE_NAME.test(path);
}
