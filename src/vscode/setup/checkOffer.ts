import * as vscode from "vscode";
import { z } from "zod";
import type { Envelope } from "../../skills/envelope";
import { notify } from "../notifications";
import type { Session } from "../session";
import { buttonsFor } from "./remedies";
import { usableModels } from "./usableModels";

const OFFERS_KEY = "checkOffers";
const offersSchema = z.object({ version: z.literal(1), digests: z.array(z.string()) });

/** Offers the check once for each version of a model, when its first review or scan ends. */
export function offerCheckAtFirstUse(session: Session, memory: vscode.Memento): vscode.Disposable {
  return session.onDidEnd(({ envelope }) => {
    const name = modelThatReadCode(envelope);
    // A server that has gone since is asked again after the next run.
    if (name) offerCheck(name, session, memory).catch(() => undefined);
  });
}

function modelThatReadCode(envelope: Envelope): string | undefined {
  if (!("data" in envelope) || envelope.model === "none") return undefined;
  return ["review", "scan"].includes(envelope.data.kind) ? envelope.model : undefined;
}

async function offerCheck(name: string, { host }: Session, memory: vscode.Memento): Promise<void> {
  const model = (await usableModels(host)).find((installed) => installed.name === name);
  const offered = offersSchema.safeParse(memory.get(OFFERS_KEY)).data?.digests ?? [];
  // With no digest, a result could not be kept.
  if (!model?.digest || model.check || offered.includes(model.digest)) return;
  await memory.update(OFFERS_KEY, { version: 1, digests: [...offered, model.digest] });
  const offer = `${name} has not been checked, so finding nothing earns no A. The check has it review known bugs. It takes some minutes, and resumes if you stop it.`;
  notify("Information", offer, buttonsFor([{ step: "checkModel", model: name }]));
}
