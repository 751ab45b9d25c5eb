import { createHash } from "node:crypto";
import type { Document } from "../core/document";
import type { ServiceContext } from "./service";

/**
 * Starts to load the model, so that it is ready when analysis ends. Not when it has met these very texts before: its
 * replies are then in the cache, and a large model would fill the memory for nothing.
 */
export async function startPreload(documents: readonly Document[], { model, signal }: ServiceContext): Promise<void> {
  if (!model || documents.length === 0) return;
  const texts = documents.reduce((hash, { text }) => hash.update(text), createHash("sha256")).digest("hex");
  const key = ["preloaded", model.installed.digest, texts];
  if (await model.cache?.get(key)) return;
  // The first real request meets the same failure, and reports it.
  if (model.installed.loadedContextTokens === undefined) model.preload(signal).catch(() => undefined);
  await model.cache?.set(key, true);
}
