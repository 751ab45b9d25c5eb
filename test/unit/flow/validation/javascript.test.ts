import { checkEach } from "../check";
import { checkFiles } from "../project";

const ZOD = 'const { z } = require("zod");';

describe("validation in JavaScript", () => {
  checkEach("app.js", {
    "a schema counts for what each field allows": `${ZOD}
      const Job = z.object({
        tool: z.enum(["tar", "zip"]).optional(),
        level: z.coerce.number().min(1),
        name: z.string().regex(/^[a-z]+$/),
        loose: z.string().regex(/[a-z]+/),
        note: z.string().max(20),
        parts: z.array(z.object({ id: z.string().uuid(), label: z.string() })),
        either: z.union([z.number(), z.string()]),
      });
      app.post("/", (req) => {
        const job = Job.parse(req.body);
        sink(job.tool + job.level + job.name);
        sink(job.loose); // !
        sink(job.note); // !
        sink(job.either); // !
        for (const part of job.parts) {
          sink(part.id);
          sink(part.label); // !
        }
      });`,
    "what was given is narrowed only where the schema refuses it": `${ZOD}
      const Query = z.object({ tool: z.literal("tar"), on: z.coerce.boolean(), mode: z.enum(["a"]).catch("a") });
      app.get("/", (req) => {
        const result = Query.safeParse(req.query);
        sink(req.query.tool); // !
        if (!result.success) return;
        sink(req.query.tool + result.data.on + result.data.mode);
        sink(req.query.on); // !
        sink(req.query.mode); // !
        sink(req.query.other); // !
      });`,
    "a refinement and a transformation count for what they do": `${ZOD}
      const TOOLS = ["tar", "zip"];
      const Job = z.object({
        tool: z.string().refine((tool) => TOOLS.includes(tool)),
        name: z.string().refine((name) => name.length > 2),
        size: z.string().transform((size) => parseInt(size)),
        text: z.enum(["a"]).or(z.string()).transform((text) => text.trim()),
      });
      app.post("/", (req) => {
        const job = Job.parse(req.body);
        sink(job.tool + job.size);
        sink(job.name); // !
        sink(job.text); // !
        sink(req.body.size); // !
      });`,
    "an extension replaces a field, and a result outlives its branch": `${ZOD}
      const Base = z.object({ id: z.number(), kind: z.number() });
      const Wide = Base.extend({ kind: z.string() });
      app.post("/", (req) => {
        const job = req.query.dry ? {} : Wide.parse(req.body);
        sink(job.id);
        sink(job.kind); // !
        const own = Base.passthrough().parse({ id: req.query.id, more: req.query.more });
        sink(own.id);
        sink(own.more); // !
      });`,
    "Joi narrows once its error is tested": `const Joi = require("joi");
      const schema = Joi.object({ tool: Joi.string().valid("tar"), name: Joi.string().required() });
      app.post("/", (req) => {
        const { error, value } = schema.validate(req.body);
        sink(value.tool); // !
        if (error) return;
        sink(value.tool + req.body.tool);
        User.findOne({ name: req.body.name });
        sink(value.name); // !
      });`,
    "yup and Valibot are read in the same way": `const yup = require("yup");
      const v = require("valibot");
      app.post("/", async (req) => {
        const one = await yup.object().shape({ id: yup.number(), name: yup.string() }).validate(req.body);
        const two = v.parse(v.object({ id: v.pipe(v.string(), v.uuid()), name: v.string() }), req.query);
        sink(one.id + two.id);
        sink(one.name); // !
        sink(two.name); // !
      });`,
    "a wrapper's error tells its caller what was checked": `${ZOD}
      function read(req, schema) {
        let body = req.body;
        let error;
        if (schema) {
          const result = schema.safeParse(body);
          if (result.success) body = result.data;
          else error = () => "invalid";
        }
        return { body, error };
      }
      const Job = z.object({ id: z.number() });
      app.post("/checked", (req) => {
        const { body, error } = read(req, Job);
        if (error) return error();
        sink(body.id);
      });
      app.post("/ignored", (req) => sink(read(req, Job).body.id)); // !`,
    "a copy by key keeps what is known of each field": `${ZOD}
      app.get("/", (req) => {
        z.object({ id: z.uuid() }).parse(req.query);
        const copy = {};
        for (const key of Object.keys(req.query)) copy[key] = req.query[key];
        sink(copy.id);
        sink(copy.name); // !
        const picked = {};
        for (const key of Object.keys(COLUMNS)) picked[key] = req.query[key];
        sink(picked.id);
        sink(picked.name); // !
        sink(picked[other]); // !
      });`,
    "a function that is started later knows what held where it was made": `${ZOD}
      app.get("/", (req) => {
        const early = { run: () => sink(req.query.id) }; // !
        if (!z.object({ id: z.uuid() }).safeParse(req.query).success) return early;
        return { run: () => sink(req.query.id) };
      });`,
    "a route's own pattern narrows its parameter": `
      app.get("/:id(\\\\d+)/:name", (req) => {
        sink(req.params.id);
        sink(req.params.name); // !
      });`,
    "a default export goes by its module's name": `
      const { default: processes } = require("child_process");
      processes.exec(source()); // !`,
  });

  checkEach("jobs.controller.ts", {
    "Nest's pipes and the decorators of a body count": `
      import { Body, Controller, Param, ParseIntPipe, Post, Query } from "@nestjs/common";
      import { IsIn, IsString, Matches, ValidateNested } from "class-validator";
      import { z } from "zod";
      class Inner { @IsIn(["a"]) kind: string; }
      class Job {
        @Matches(/^\\w+$/) name: string;
        @IsString() note: string;
        count: number;
        @ValidateNested() checked: Inner;
        unchecked: Inner;
      }
      class SchemaPipe {
        constructor(private schema) {}
        transform(value) { return this.schema.parse(value); }
      }
      @Controller() class Jobs {
        @Post() add(@Param("id", new ParseIntPipe()) id: number, @Param("n") n: number, @Body() job: Job) {
          sink(id + job.name + job.checked.kind);
          sink(n); // !
          sink(job.note); // !
          sink(job.count); // !
          sink(job.unchecked.kind); // !
        }
        @Post() find(@Query(new SchemaPipe(z.object({ id: z.uuid(), name: z.string() }))) query) {
          sink(query.id);
          sink(query.name); // !
        }
      }`,
  });

  it("follows a schema into other files", () =>
    checkFiles({
      "schemas.js": `${ZOD} exports.Job = z.object({ tool: z.enum(["tar"]), file: z.string() });`,
      "app.js": `const { exec } = require("child_process");
        const { Job } = require("./schemas");
        const pack = (job) => {
          if (!job) return;
          exec(job.tool + " cf out.tar");
          exec("tar cf out.tar " + job.file); // ! command-injection
        };
        require("express")().post("/", (req) => pack(Job.parse(req.body)));`,
    }));
});
