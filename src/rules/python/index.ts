import type { Framework } from "../framework";
import { addedRoutes } from "./addedRoutes";
import { agentTools } from "./agentTools";
import { aiohttp } from "./aiohttp";
import { builtins } from "./builtins";
import { concurrency } from "./concurrency";
import { django } from "./django";
import { fastapi } from "./fastapi";
import { flask } from "./flask";
import { gitPython } from "./gitPython";
import { quantifiers } from "../quantifiers";
import { graphql } from "./graphql";
import { libraries } from "./libraries";
import { messages } from "./messages";
import { standardLibrary } from "./standardLibrary";
import { tornado } from "./tornado";

export const python: Framework[] = [
  concurrency,
  quantifiers,
  builtins,
  standardLibrary,
  flask,
  django,
  fastapi,
  aiohttp,
  tornado,
  graphql,
  libraries,
  agentTools,
  messages,
  gitPython,
  addedRoutes,
];
