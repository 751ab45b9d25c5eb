import type { Framework } from "../framework";
import { browser } from "./browser";
import { builtins } from "./builtins";
import { databases } from "./databases";
import { express } from "./express";
import { fastify } from "./fastify";
import { koa } from "./koa";
import { libraries } from "./libraries";
import { nest } from "./nest";
import { next } from "./next";
import { node } from "./node";

export const javascript: Framework[] = [
  builtins,
  node,
  express,
  fastify,
  koa,
  nest,
  next,
  browser,
  databases,
  libraries,
];
