import * as vscode from "vscode";
import type { Location } from "../../core/document";
import { escapeMarkdown } from "../../core/markdown";
import { locationLabel } from "../../findings/labels";
import type { Result } from "../session";
import { rangeOf } from "../texts";

export function paragraph(stream: vscode.ChatResponseStream, markdown: string): void {
  stream.markdown(`${markdown}\n\n`);
}

export function showLocation(stream: vscode.ChatResponseStream, location: Location, { uriOf }: Result): void {
  const uri = location.cell === undefined ? uriOf(location.path) : undefined;
  if (uri) stream.anchor(new vscode.Location(uri, rangeOf(location)));
  else stream.markdown(escapeMarkdown(locationLabel(location)));
}
