import type { Framework } from "../framework";
import { builtins } from "./builtins";
import { cryptography } from "./cryptography";
import { databases } from "./databases";
import { jaxrs } from "./jaxrs";
import { platform } from "./platform";
import { servlets } from "./servlets";
import { spring } from "./spring";

export const java: Framework[] = [builtins, platform, cryptography, servlets, spring, jaxrs, databases];
