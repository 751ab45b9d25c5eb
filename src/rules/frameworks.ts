import type { Language } from "../languages";
import { conventions } from "./conventions";
import { csharp } from "./csharp";
import type { Framework } from "./framework";
import { go } from "./go";
import { java } from "./java";
import { javascript } from "./javascript";
import { lengths } from "./lengths";
import { php } from "./php";
import { python } from "./python";
import { ruby } from "./ruby";
import { templates } from "./templates";

export const FRAMEWORKS: Record<Language, Framework[]> = {
  javascript: [...javascript, lengths, conventions],
  python: [...python, conventions],
  java: [...java, lengths, conventions],
  go: [...go, conventions],
  csharp: [...csharp, conventions],
  php: [...php, conventions],
  ruby: [...ruby, conventions],
};

export const ALL_FRAMEWORKS: Framework[] = [...new Set([...Object.values(FRAMEWORKS).flat(), templates])];
