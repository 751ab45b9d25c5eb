import type { Language } from "../languages";
import { guardExamples } from "./access/guardExamples";
import { recordExamples } from "./access/recordExamples";
import { contentTypes } from "./contentTypes";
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
import { STORAGE } from "./storage";
import { templates } from "./templates";
import { dataAnnotations } from "./validation/csharp";
import { beanValidation } from "./validation/java";
import { javascriptValidators } from "./validation/javascript";
import { phpValidators } from "./validation/php";
import { pythonValidators } from "./validation/python";
import { declaredTypes } from "./validation/types";

export const FRAMEWORKS: Record<Language, Framework[]> = {
  javascript: [
    ...javascript,
    STORAGE.javascript,
    javascriptValidators,
    guardExamples,
    recordExamples,
    lengths,
    contentTypes,
    conventions,
  ],
  python: [...python, STORAGE.python, pythonValidators, declaredTypes, contentTypes, conventions],
  java: [...java, STORAGE.java, beanValidation, declaredTypes, lengths, contentTypes, conventions],
  go: [...go, STORAGE.go, declaredTypes, contentTypes, conventions],
  csharp: [...csharp, STORAGE.csharp, dataAnnotations, declaredTypes, contentTypes, conventions],
  php: [...php, STORAGE.php, phpValidators, contentTypes, conventions],
  ruby: [...ruby, STORAGE.ruby, contentTypes, conventions],
};

export const ALL_FRAMEWORKS: Framework[] = [...new Set([...Object.values(FRAMEWORKS).flat(), templates])];
