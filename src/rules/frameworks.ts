import type { Language } from "../languages";
import { conventions } from "./conventions";
import { csharp } from "./csharp";
import type { Framework } from "./framework";
import { go } from "./go";
import { java } from "./java";
import { javascript } from "./javascript";
import { php } from "./php";
import { python } from "./python";
import { ruby } from "./ruby";
import { templates } from "./templates";

export const FRAMEWORKS: Record<Language, Framework[]> = {
  javascript: [...javascript, conventions],
  python: [...python, conventions],
  java: [...java, conventions],
  go: [...go, conventions],
  csharp: [...csharp, conventions],
  php: [...php, conventions],
  ruby: [...ruby, conventions],
};

export const ALL_FRAMEWORKS: Framework[] = [...new Set([...Object.values(FRAMEWORKS).flat(), templates])];
