// The procedures of gRPC and Connect services in Go, under the HTTP routes that their .proto files give them.
import { groupBy } from "../../../core/groupBy";
import type { HeapObject } from "../../../flow/state/heap";
import { PROCEDURE_KEY } from "../../../languages/go/protobuf";
import type { Parameter } from "../../../languages/ir";
import { GRPC } from "../../../rules/routing/remoteCalls";
import type { Endpoint } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { fullPath } from "../../paths";
import { importing } from "../callers";
import { ancestry, classesOf, type ClassObject, instanceOf, libraryBases, methodOf } from "../classes";
import { settle } from "../settling";
import { mentionOf } from "../steps";
import { functionIn } from "../values";
import { Interceptors } from "./interceptors";

interface Procedure {
  /** As in `/shop.v1.Notes/Get`. */
  fullName: string;
  service: string;
  name: string;
  /** Each as in `GET /v1/notes`. */
  bindings: string[];
}

interface Implementation {
  type: ClassObject;
  isConnect: boolean;
}

export function remoteCallRoutes(inspector: Inspector): Endpoint[] {
  if (!inspector.files.some(importing(GRPC.imports))) return [];
  const types = classesOf(inspector).filter((type) => !type.class.definition.isAbstract && !isGenerated(type));
  const declared = declaredProcedures(inspector);
  const procedures = declared.length > 0 ? declared : types.flatMap(proceduresByBase);
  const interceptors = new Interceptors(inspector);
  return [...groupBy(procedures, ({ service }) => service)].flatMap(([service, own]) => {
    const found = implementationsOf(types, service, own);
    const behindGateway = found.find(({ isConnect }) => !isConnect) ?? found[0];
    return found.flatMap((implementation) =>
      own.flatMap(({ fullName, name, bindings }) => {
        const { type, isConnect } = implementation;
        const handler = methodOf(type, name);
        if (!handler?.closure?.owner || isGenerated(handler.closure.owner)) return [];
        const isBound = implementation === behindGateway && bindings.length > 0;
        const steps =
          isBound && !isConnect ? interceptors.ofGateway : isConnect ? interceptors.ofConnect : interceptors.ofServer;
        return (isBound ? bindings : [`POST ${fullName}`]).map((binding): Endpoint => {
          const [method = "", template = ""] = binding.split(" ");
          const route = { method, path: pathOf(template) };
          return {
            ...route,
            declaredAt: mentionOf(handler).place,
            handler,
            receiver: instanceOf(inspector, type),
            group: `${type.class.file.path} ${service}`,
            steps: steps.map((step) => settle(inspector, step, { ...route, procedure: fullName })),
            hasUnknownSteps: !interceptors.areKnown || (isBound && steps.length === 0),
          };
        });
      }),
    );
  });
}

function declaredProcedures({ world }: Inspector): Procedure[] {
  return [...world.tables.setting].flatMap(([key, routes]) => {
    const [, fullName, service = "", name = ""] = new RegExp(`^${PROCEDURE_KEY}(/.*?(\\w+)/(\\w+))$`).exec(key) ?? [];
    return fullName ? { fullName, service, name, bindings: routes.split("\n").filter(Boolean) } : [];
  });
}

/** Where the .proto files are kept elsewhere, the base that a type embeds names its service. */
function proceduresByBase(type: ClassObject): Procedure[] {
  const [[, service] = []] = generatedBases(type);
  const names = type
    .entries()
    .flatMap(([name, held]) => (/^[A-Z]/.test(name) && takesRequest(functionIn(held)) ? name : []));
  return service ? names.map((name) => ({ fullName: `/${service}/${name}`, service, name, bindings: [] })) : [];
}

function implementationsOf(
  types: readonly ClassObject[],
  service: string,
  procedures: readonly Procedure[],
): Implementation[] {
  return types.flatMap((type) => {
    const base = generatedBases(type).find(([, name]) => name === service);
    const methods = procedures.map(({ name }) => methodOf(type, name));
    const isConnect = methods.some((method) => method?.closure?.definition.parameters.some(isConnectRequest));
    const hasAll = methods.every(takesRequest) && (isConnect || /Server|Service/i.test(type.class.definition.name));
    return (base ?? hasAll) ? { type, isConnect } : [];
  });
}

function generatedBases(type: ClassObject): RegExpExecArray[] {
  const names = [...libraryBases(type), ...ancestry(type).map((base) => base.class.definition.name)];
  return names.map((name) => GRPC.generatedBase.exec(name)).filter((found) => found !== null);
}

function isGenerated({ home }: HeapObject): boolean {
  return /\.(pb|pb\.gw|connect)\.go$/.test(home.path);
}

/** A client's method takes further options. */
function takesRequest(method: HeapObject | undefined): boolean {
  const parameters = method?.closure?.definition.parameters ?? [];
  return parameters.length > 0 && parameters.length <= 3 && !parameters.some(({ rest }) => rest);
}

function isConnectRequest({ type }: Parameter): boolean {
  return type?.kind === "member" && /^(Request|\w+Stream)$/.test(type.name);
}

/** `{name=shelves/*}` is one field of the request, and `:archive` a verb of the route's own. */
function pathOf(template: string): string {
  const plain = template.replace(/\{([\w.]+)(?:=([^}]*))?\}/g, (_, field: string, shape: string = "*") => {
    const name = field.slice(field.lastIndexOf(".") + 1);
    return shape.replace(/\*+/g, `{${name}}`);
  });
  return fullPath(plain);
}
