// Runs in workers only.
import { type CommentRequest, placeComment } from "../checks/comments/placeComment";
import type { Placement } from "../findings/suppressionComment";
import { withTree } from "./workers/parser";

export function placeCommentJob(request: CommentRequest): Promise<Placement> {
  return placeComment(request, withTree);
}
