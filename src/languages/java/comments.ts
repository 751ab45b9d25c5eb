import type { CommentStyle } from "../insertion";
import { sameTree } from "../sameTree";

export function javaComments(): CommentStyle[] {
  return [{ marks: ["//"], check: sameTree("java") }];
}
