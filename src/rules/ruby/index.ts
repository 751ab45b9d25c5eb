import type { Framework } from "../framework";
import { quantifiers } from "../quantifiers";
import { builtins } from "./builtins";
import { cryptography } from "./cryptography";
import { databases } from "./databases";
import { libraries } from "./libraries";
import { messages } from "./messages";
import { rails } from "./rails";
import { sinatra } from "./sinatra";
import { standardLibrary } from "./standardLibrary";

export const ruby: Framework[] = [
  quantifiers,
  standardLibrary,
  cryptography,
  rails,
  sinatra,
  databases,
  libraries,
  messages,
  builtins,
];
