import type { CodeCheck } from "../check";
import { assignmentInCondition } from "./assignmentInCondition";
import { changedWhileIterating } from "./changedWhileIterating";
import { constantCondition } from "./constantCondition";
import { deepNesting } from "./deepNesting";
import { discardedResult } from "./discardedResult";
import { divisionByZero } from "./divisionByZero";
import { duplicateCondition } from "./duplicateCondition";
import { duplicateKey } from "./duplicateKey";
import { endlessLoop } from "./endlessLoop";
import { endlessRecursion } from "./endlessRecursion";
import { formatMismatch } from "./formatMismatch";
import { identicalBranches } from "./identicalBranches";
import { identityComparison } from "./identityComparison";
import { idleCollection } from "./idleCollection";
import { indexOutOfRange } from "./indexOutOfRange";
import { integerDivision } from "./integerDivision";
import { lateBinding } from "./lateBinding";
import { longFunction } from "./longFunction";
import { loopDirection } from "./loopDirection";
import { loopRunsOnce } from "./loopRunsOnce";
import { missingAwait } from "./missingAwait";
import { missingComma } from "./missingComma";
import { missingResult } from "./missingResult";
import { mutableDefault } from "./mutableDefault";
import { nanComparison } from "./nanComparison";
import { nullDereference } from "./nullDereference";
import { operatorSlip } from "./operatorSlip";
import { overwrittenValue } from "./overwrittenValue";
import { repeatedOperand } from "./repeatedOperand";
import { resourceLeftOpen } from "./resourceLeftOpen";
import { returnInFinally } from "./returnInFinally";
import { selfAssignment } from "./selfAssignment";
import { selfComparison } from "./selfComparison";
import { sharedElement } from "./sharedElement";
import { straySemicolon } from "./straySemicolon";
import { stub } from "./stub";
import { stuckSearch } from "./stuckSearch";
import { stuckValue } from "./stuckValue";
import { swallowedError } from "./swallowedError";
import { uncalledMethod } from "./uncalledMethod";
import { uncheckedResult } from "./uncheckedResult";
import { undefinedName } from "./undefinedName";
import { unreachableCode } from "./unreachableCode";
import { unthrownError } from "./unthrownError";
import { wrongArguments } from "./wrongArguments";
import { wrongCounter } from "./wrongCounter";
import { wrongSort } from "./wrongSort";

export const CHECKS: readonly CodeCheck[] = [
  assignmentInCondition,
  changedWhileIterating,
  constantCondition,
  deepNesting,
  discardedResult,
  divisionByZero,
  duplicateCondition,
  duplicateKey,
  endlessLoop,
  endlessRecursion,
  formatMismatch,
  identicalBranches,
  identityComparison,
  idleCollection,
  indexOutOfRange,
  integerDivision,
  lateBinding,
  longFunction,
  loopDirection,
  loopRunsOnce,
  missingAwait,
  missingComma,
  missingResult,
  mutableDefault,
  nanComparison,
  nullDereference,
  operatorSlip,
  overwrittenValue,
  repeatedOperand,
  resourceLeftOpen,
  returnInFinally,
  selfAssignment,
  selfComparison,
  sharedElement,
  straySemicolon,
  stub,
  stuckSearch,
  stuckValue,
  swallowedError,
  uncalledMethod,
  uncheckedResult,
  undefinedName,
  unreachableCode,
  unthrownError,
  wrongArguments,
  wrongCounter,
  wrongSort,
];
