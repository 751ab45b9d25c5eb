// What the rest of the project says against a finding.
import { RULES } from "../../rules/catalog";
import { type Caveat, caveatsAmong } from "../../rules/caveats";
import type { Detection } from "../../rules/detection";
import { kindOfPackage } from "./packageKinds";
import { foldersAbove, type ProjectTexts } from "./projectTexts";

const LICENCE = /^(?:licen[cs]e|copying)(?:[.-][\w.-]+)?$/i;
const IS_OPEN_LICENCE =
  /general public license|permission is hereby granted|apache license|mozilla public|redistribution and use/i;
const IN_FOLDER_OF_LIBRARIES = /(?:^|\/)(?:libs?|libraries|modules|externals?|3rd-?party|third-?party)\//i;
const MANIFEST = /^package\.json$/;
const DOCUMENT_STORE = /mongo|nedb|marsdb|\bmonk\b|\bsift\b|lokijs|pouchdb|couch|cosmos|meteor/i;

export async function caveatsOfProject(detection: Detection, project: ProjectTexts): Promise<Caveat[]> {
  const { rule, path, trace, credential, caveats } = detection;
  return caveatsAmong({
    noClient:
      needsOutsideCaller(detection) && (await kindOfPackage(trace?.[0]?.path ?? path, project)) === "application",
    thirdParty: !credential && (await isCopiedLibrary(path, project)),
    shippedKey:
      detection.isApplicationKey && (await project.in(".", LICENCE)).some((text) => IS_OPEN_LICENCE.test(text)),
    otherLibrary:
      rule === "nosql-injection" && caveats.includes("uncertainSink") && (await lacksDocumentStore(project)),
  });
}

/** A library's users are not known, so whatever it exports is an entry point. An application has only its clients. */
function needsOutsideCaller({ rule, origin, servesClient, guardsPasswords }: Detection): boolean {
  const lacksClient = RULES[rule].needsClient === true && !servesClient && !guardsPasswords;
  return origin === "parameter" || origin === "option" || lacksClient;
}

/** It lies among libraries, and has a licence that is not the project's. */
async function isCopiedLibrary(path: string, project: ProjectTexts): Promise<boolean> {
  const folders = foldersAbove(path).filter((folder) => IN_FOLDER_OF_LIBRARIES.test(folder));
  if (folders.length === 0) return false;
  const [own = [], ...others] = await Promise.all([".", ...folders].map((folder) => project.in(folder, LICENCE)));
  return others.flat().some((licence) => !own.includes(licence));
}

async function lacksDocumentStore(project: ProjectTexts): Promise<boolean> {
  const manifests = await project.anywhere(MANIFEST);
  return (
    manifests.some((text) => text.includes('"dependencies"')) && !manifests.some((text) => DOCUMENT_STORE.test(text))
  );
}
