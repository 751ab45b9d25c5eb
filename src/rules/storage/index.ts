import type { Language } from "../../languages";
import type { Framework } from "../framework";
import { csharpStorage } from "./csharp";
import { goStorage } from "./go";
import { javaStorage } from "./java";
import { javascriptStorage } from "./javascript";
import { phpStorage } from "./php";
import { pythonStorage } from "./python";
import { rubyStorage } from "./ruby";

export const STORAGE: Record<Language, Framework> = {
  javascript: javascriptStorage,
  python: pythonStorage,
  java: javaStorage,
  go: goStorage,
  csharp: csharpStorage,
  php: phpStorage,
  ruby: rubyStorage,
};
