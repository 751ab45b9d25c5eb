import type { Framework } from "../framework";
import { quantifiers } from "../quantifiers";
import { builtins } from "./builtins";
import { cryptography } from "./cryptography";
import { databases } from "./databases";
import { jaxrs } from "./jaxrs";
import { messages } from "./messages";
import { myBatis } from "./myBatis";
import { platform } from "./platform";
import { reactor } from "./reactor";
import { servlets } from "./servlets";
import { spring } from "./spring";
import { webFlux } from "./webFlux";

export const java: Framework[] = [
  quantifiers,
  reactor,
  builtins,
  platform,
  cryptography,
  servlets,
  spring,
  jaxrs,
  databases,
  webFlux,
  messages,
  myBatis,
];
