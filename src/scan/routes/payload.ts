import { z } from "zod";
import { coverageSchema, routeSchema } from "../../findings/report";

export const routeMapSchema = z.object({
  kind: z.literal("routes"),
  version: z.literal(1),
  routes: z.array(routeSchema),
  coverage: coverageSchema,
});

export type RouteMap = z.infer<typeof routeMapSchema>;
