import type { UncheckedFix } from "../candidate";
import { callOf, isOpenEnded, keyOf } from "./code/expressions";
import { comesFrom } from "./code/origins";
import type { ParsedFile } from "./code/parsedFile";
import { refuse } from "./refusal";
import { onlyCallAt, replace, type Site } from "./site";

const LOAD = "yaml.{,unsafe_,full_}load{,_all}";
const STOCK_LOADER = "yaml.{,loader.,cyaml.}{,C}{,Unsafe,Full}Loader";
/** These teach the other loaders tags, or write documents with tags, that the safe loader does not know. */
const OWN_TAGS = /\badd_(multi_)?constructor\b|\badd_(implicit|path)_resolver\b|\bYAMLObject\b|!!python\//;
const TAGGING_DUMP = "yaml.dump{,_all}";

export function safeYamlLoader(site: Site): UncheckedFix {
  const { file } = site;
  const call = onlyCallAt(site, ({ callee, receiver }) => receiver !== undefined && comesFrom(file, callee, LOAD));
  const [stream, loader, ...others] = call?.args ?? [];
  if (!call || !stream) refuse("it is not a call of PyYAML's load through its module");
  if (others.length > 0 || call.args.some(isOpenEnded) || keyOf(stream) === "Loader") {
    refuse("its arguments are not a stream and a loader");
  }
  if (loader && !comesFrom(file, keyOf(loader) ? loader.field("value") : loader, STOCK_LOADER)) {
    refuse("the loader is not one of PyYAML's own");
  }
  if (needsTags(file)) refuse("the file defines or writes tags that the safe loader lacks");
  return {
    description: "Use the safe loader, which builds only plain data. A document with Python tags is then refused.",
    changes: [
      replace(call.name, call.name.text.replace(/^(unsafe_|full_)?/, "safe_")),
      ...(loader ? [replace({ start: stream.end, end: loader.end }, "")] : []),
    ],
  };
}

function needsTags(file: ParsedFile): boolean {
  const dumps = file.nodes.flatMap((node) => callOf(node) ?? []).filter(({ name }) => name.text.includes("dump"));
  return OWN_TAGS.test(file.root.text) || dumps.some(({ callee }) => comesFrom(file, callee, TAGGING_DUMP));
}
