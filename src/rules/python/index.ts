import type { Framework } from "../framework";
import { aiohttp } from "./aiohttp";
import { builtins } from "./builtins";
import { django } from "./django";
import { fastapi } from "./fastapi";
import { flask } from "./flask";
import { graphql } from "./graphql";
import { libraries } from "./libraries";
import { standardLibrary } from "./standardLibrary";
import { tornado } from "./tornado";

export const python: Framework[] = [
  builtins,
  standardLibrary,
  flask,
  django,
  fastapi,
  aiohttp,
  tornado,
  graphql,
  libraries,
];
