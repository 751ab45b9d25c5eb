import { codeOf } from "..";
import { allOf, type CommentStyle, type InsertionCheck, sameEncoding } from "../insertion";
import { sameTree } from "../sameTree";

const PYTHON_CELL_MAGIC = /^%%(?:time|timeit|capture|prun)\b/;
const ENCODING_LINES = [1, 2];

export function pythonComments(): CommentStyle[] {
  return [
    {
      marks: ["#"],
      check: allOf(
        isPython,
        sameEncoding(() => ENCODING_LINES),
        sameTree("python", { codeOf }),
      ),
    },
  ];
}

/** A notebook's cell may be in another language. */
const isPython: InsertionCheck = ({ before }) => {
  const text = before.text.trimStart();
  return text.startsWith("%%") && !PYTHON_CELL_MAGIC.test(text) ? "unreadable" : "same";
};
