import type { CommentStyle } from "../insertion";
import { sameTree } from "../sameTree";

export function csharpComments(): CommentStyle[] {
  return [{ marks: ["//"], check: sameTree("c-sharp") }];
}
