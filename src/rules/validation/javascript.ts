import { type Constraint, FORMATS, NEXT_HANDLER, type Validator } from "../constraint";

const ZOD = "{zod,zod/*}.**";
const JOI = "{joi,@hapi/joi,celebrate}.**";
const YUP = "yup.**";
const VALIBOT = "valibot.**";
const ZOD_OR_VALIBOT = "{zod,zod/*,valibot}.**";
const JOI_OR_YUP = "{joi,@hapi/joi,celebrate,yup}.**";
const TYPEBOX = "{@sinclair/typebox,typebox,@fastify/type-provider-typebox}.**";
const NEST = "@nestjs/common";
const NEST_PIPES = `${NEST}.Parse{Int,Float,Bool,UUID,Enum,Date}Pipe`;
const SETUP = 'const { z } = require("zod");\nconst pool = new (require("pg").Pool)();';

const zod: Constraint[] = [
  { api: `${ZOD}.coerce.{boolean,date}`, does: "coerces" },
  { api: `${ZOD}.string except ${ZOD}.coerce.string`, does: "text" },
  {
    api: `${ZOD}.{number,int,int32,bigint,boolean,stringbool,date,time,datetime,duration,enum,nativeEnum,keyof,literal,null,undefined,uuid,uuidv*,guid,cuid,cuid2,ulid,hex} except ${ZOD}.coerce.{boolean,date}`,
    does: "harmless",
  },
  { api: `${ZOD}.{nanoid,base64url}`, does: "matches", format: FORMATS.slug },
  { api: `${ZOD}.{ip,ipv4,ipv6}`, does: "matches", format: FORMATS.address },
  { api: `${ZOD}.hostname`, does: "matches", format: FORMATS.hostName },
  { api: `${ZOD}.base64`, does: "matches", format: FORMATS.base64 },
  { api: `${ZOD}.email`, does: "matches", format: "[a-zA-Z0-9_'+.@-]*" },
  { api: `${ZOD}.regex`, does: "matches" },
  { api: `${ZOD}.{object,strictObject,looseObject,extend,safeExtend,merge}`, does: "fields" },
  { api: `${ZOD}.{object,strip}`, does: "strips" },
  { api: `${ZOD}.{strictObject,strict}`, does: "closed" },
  { api: `${ZOD}.{passthrough,loose,catchall}`, does: "open" },
  { api: `${ZOD}.{array,tuple}`, does: "items" },
  { api: `${ZOD}.union`, does: "either" },
  { api: `${ZOD}.discriminatedUnion`, does: "either", argument: 1 },
  { api: `${ZOD}.or`, does: "either", argument: ["receiver", 0] },
  { api: `${ZOD}.{and,intersection,optional,nullable,nullish}`, does: "all", argument: [0, 1] },
  { api: `${ZOD}.pipe`, does: "pipes", argument: [0, 1] },
  { api: `${ZOD}.preprocess`, does: "all", argument: 1 },
  { api: `${ZOD}.{preprocess,catch,pick,omit}`, does: "forgives" },
  { api: `${ZOD}.refine`, does: "tests" },
  { api: `${ZOD}.transform`, does: "transforms" },
  {
    api: `${ZOD}.{any,unknown,record,url,min,max,length,gt,gte,lt,lte,positive,negative,nonnegative,nonpositive,multipleOf,finite,safe,nonempty,trim,toLowerCase,toUpperCase,startsWith,endsWith,includes,default,describe,meta,openapi,brand,readonly,partial,required,superRefine,check}`,
    does: "same",
  },
  { api: `${ZOD_OR_VALIBOT}.{parse,parseAsync}`, does: "parses" },
  { api: `${ZOD_OR_VALIBOT}.{safeParse,safeParseAsync,spa}`, does: "reports" },
];

const joiAndYup: Constraint[] = [
  { api: `${JOI}.string`, does: "text" },
  { api: `${JOI}.{number,boolean,bool,valid,equal,uuid,guid,hex,isoDate,forbidden}`, does: "harmless" },
  { api: `${YUP}.{number,boolean,bool,oneOf,uuid,datetime}`, does: "harmless" },
  { api: `${JOI_OR_YUP}.date`, does: "coerces" },
  { api: `${JOI}.{alphanum,token}`, does: "matches", format: String.raw`\w*` },
  { api: `${JOI}.ip`, does: "matches", format: FORMATS.address },
  { api: `${JOI}.{hostname,domain}`, does: "matches", format: FORMATS.hostName },
  {
    api: `{${JOI}.{pattern,regex},${YUP}.matches}`,
    does: "matches",
    when: [{ argument: 1, field: "invert", not: true }],
  },
  { api: `{${JOI}.{object,keys,append,celebrate},${YUP}.{object,shape}}`, does: "fields" },
  { api: `{${JOI}.{object,keys},${YUP}.noUnknown}`, does: "strips" },
  { api: `${JOI}.unknown`, does: "open" },
  { api: `{${JOI}.{array,items},${YUP}.{array,of}}`, does: "items", argument: "any" },
  { api: `${JOI}.try`, does: "either", argument: "any" },
  { api: `${YUP}.test`, does: "tests", argument: "last" },
  {
    api: `${JOI_OR_YUP}.{string,any,mixed,alternatives,required,optional,nullable,notRequired,defined,allow,default,min,max,length,integer,positive,negative,greater,less,iso,trim,lowercase,uppercase,email,uri,url,label,description,messages,strict}`,
    does: "same",
  },
  { api: `{${JOI}.{validateAsync,attempt,assert},${YUP}.{validate,validateSync}}`, does: "parses" },
  { api: `${JOI}.validate`, does: "reports" },
  { api: `{${YUP}.{isValid,isValidSync},${VALIBOT}.is}`, does: "answers" },
];

const valibotAndTypeBox: Constraint[] = [
  { api: `{${VALIBOT}.string,${TYPEBOX}.String}`, does: "text" },
  {
    api: `{${VALIBOT}.{number,bigint,boolean,date,picklist,enum,literal,uuid,ulid,digits,hexadecimal,isoDate*,isoTime*},${TYPEBOX}.{Number,Integer,Boolean,Literal,Enum,Null}}`,
    does: "harmless",
  },
  { api: `${TYPEBOX}.String`, does: "harmless", when: [{ field: "format", matches: "^(uuid|date|time|date-time)$" }] },
  { api: `${TYPEBOX}.String`, does: "matches", field: "pattern" },
  { api: `${VALIBOT}.regex`, does: "matches" },
  { api: `{${VALIBOT}.{object,strictObject,looseObject},${TYPEBOX}.Object}`, does: "fields" },
  { api: `${VALIBOT}.{object,strictObject}`, does: "strips" },
  { api: `{${VALIBOT}.array,${TYPEBOX}.Array}`, does: "items" },
  { api: `{${VALIBOT}.union,${TYPEBOX}.Union}`, does: "either" },
  { api: `{${VALIBOT}.{optional,nullable,nullish},${TYPEBOX}.{Optional,Partial}}`, does: "all" },
  { api: `${VALIBOT}.pipe`, does: "pipes", argument: "any" },
  { api: `${VALIBOT}.check`, does: "tests" },
  { api: `${VALIBOT}.transform`, does: "transforms" },
];

const nest: Constraint[] = [
  { api: NEST_PIPES, does: "harmless" },
  { api: NEST_PIPES, does: "harmless", inDeclaration: true },
  { api: `${NEST}.{Param,Query,Body}`, does: "all", argument: "any", inDeclaration: true },
  { api: `{${NEST}.{Param,Query,Body},@nestjs/graphql.Args,class-validator.ValidateNested}`, does: "cascades" },
  { api: "class-validator.IsString", does: "text", inDeclaration: true },
  {
    api: "class-validator.{Equals,Is{Int,Number,NumberString,Boolean,BooleanString,Date,DateString,ISO8601,Enum,In,UUID,MongoId,Hexadecimal,Port}}",
    does: "harmless",
    inDeclaration: true,
  },
  { api: "class-validator.Is{Alpha,Alphanumeric}", does: "matches", format: FORMATS.word, inDeclaration: true },
  { api: "class-validator.IsIP", does: "matches", format: FORMATS.address, inDeclaration: true },
  { api: "class-validator.Matches", does: "matches", inDeclaration: true },
];

const routes: Constraint[] = [
  { api: NEXT_HANDLER, does: "proceeds" },
  { api: "{@trpc,@orpc}/server.**.input", does: "property" },
  { api: "~*procedure.input", does: "property" },
  { api: "{@trpc,@orpc}/server.**.{output,meta}", does: "same" },
];

export const javascriptValidators: Validator = {
  name: "zod, Joi, yup, Valibot, TypeBox and class-validator",
  constraints: [...zod, ...joiAndYup, ...valibotAndTypeBox, ...nest, ...routes],
  annotations: { typesAreHints: true },
  // It throws unless the zone is one that it knows.
  guards: [{ api: "Intl.DateTimeFormat", argument: 1, safeWhen: "returns" }],
  examples: [
    {
      rule: "sql-injection",
      setup: SETUP,
      vulnerable: `const Query = z.object({ sort: z.string() });
app.get("/crates", (req, res) => pool.query("SELECT * FROM crates ORDER BY " + Query.parse(req.query).sort));`,
      safe: `const Query = z.object({ sort: z.enum(["code", "weight"]) });
app.get("/crates", (req, res) => pool.query("SELECT * FROM crates ORDER BY " + Query.parse(req.query).sort));`,
    },
  ],
};
