import type { Framework } from "../framework";
import { USER_INPUT } from "../vocabulary";
import { commandExample } from "./example";

const RESOLVERS = "{query,mutation,subscription}";

export const remoteCalls: Framework = {
  name: "tRPC, Connect and gRPC",
  aliases: [
    { api: "ProcedureCall.ctx.req", is: "HttpRequest" },
    { api: "{@grpc/grpc-js,grpc}.Server{UnaryCall,ReadableStream,WritableStream,DuplexStream}", is: "GrpcCall" },
  ],
  handlers: [
    { registeredBy: `@trpc/server.**.${RESOLVERS}`, parameters: ["ProcedureCall"] },
    { registeredBy: "@orpc/server.**.handler", parameters: ["ProcedureCall"] },
    // A driver's `input(…).query(text, callback)` has a second argument.
    {
      registeredBy: `~{*procedure,input,output}.${RESOLVERS}`,
      when: [{ argument: 1, not: true }],
      parameters: ["ProcedureCall"],
    },
    { registeredBy: "{@connectrpc/connect,@bufbuild/connect}.**.{service,rpc}", depth: 1, parameters: [USER_INPUT] },
    { registeredBy: "~router.{service,rpc}", depth: 1, parameters: [USER_INPUT] },
    { registeredBy: "{@grpc/grpc-js,grpc}.**.addService", depth: 1, parameters: ["GrpcCall"] },
    { decorator: "@nestjs/microservices.GrpcMethod", parameters: [USER_INPUT] },
  ],
  sources: [
    { api: "ProcedureCall.input" },
    { api: "ProcedureCall.{rawInput,getRawInput}", structured: true, whole: true },
    { api: "GrpcCall.{request,metadata}" },
    { api: "GrpcCall.on", when: [{ is: "data" }] },
  ],
  examples: [
    commandExample(
      ['import { initTRPC } from "@trpc/server";', 'import { z } from "zod";'],
      "input.folder",
      (statement) =>
        `export const usage = initTRPC.create().procedure.input(z.object({ folder: z.string() })).query(({ input }) => {\n  ${statement}\n});`,
    ),
    commandExample(
      ['import { Server } from "@grpc/grpc-js";'],
      "call.request.folder",
      (statement) => `new Server().addService(disk, {\n  usage(call, reply) {\n    ${statement}\n  },\n});`,
    ),
  ],
};
