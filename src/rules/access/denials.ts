// How code turns a request down.
import { nameHas, nameIs } from "./words";

/** `login` is a 401, `forbidden` a 403, `missing` a 404, and `error` any other failure. A redirect may also follow success. */
export type Denial = "login" | "forbidden" | "missing" | "error" | "loginPage" | "redirect";

const saysLogin = nameHas(
  "unauthori[sz]ed|unauthenticated|not_authenticated|401|status401|authentication_(failed|error|exception|required)",
);
const saysForbidden = nameHas(
  "forbid(den)?|(access|permission)_(denied|error)|not_(authori[sz]ed|allowed|permitted)|403|status403|security_exception",
);
const saysMissing = nameHas("not_found|404|http404|status404");
const saysError = nameHas(
  "bad_request|unprocessable|internal_server_error|too_many_requests|conflict|service_unavailable",
);

/** For a status, or the name of a status, a response or an exception. */
export function denialNamed(name: string | number): Denial | undefined {
  if (typeof name === "number") return name < 400 || name > 599 ? undefined : (denialNamed(`${name}`) ?? "error");
  if (saysLogin(name)) return "login";
  if (saysForbidden(name)) return "forbidden";
  return saysMissing(name) ? "missing" : saysError(name) ? "error" : undefined;
}

/** Such a call asks about a failure, or fails only if it finds nothing. */
export const onlyMentionsFailure = nameIs(
  "(is|has|as)_.*|.*_or_.*|.*_if_.*|log.*|debug|info|warn(ing)?|trace|t|tr|trans",
);

/** The calls whose arguments can hold the status of a response. */
export const takesStatus = nameHas(
  "status|code|abort|throw|errorf?|exception|response|result|json|jsonify|send|render|head|header|halt|fail|problem|string|text|html|content|entity|die",
);

export const redirects = nameHas("redirect|redirected|see_other");

export const namesLoginPage = nameHas("log_?in|sign_?in|logon|new_\\w*session|auth");

export const challenges = nameIs("challenge|auth_redirect|redirect_to_login|request_http_basic_authentication");

/** Nothing runs after these. */
export const endsRequest = nameIs("exit|die|wp_die|halt|panic|wp_send_json_error");

/** As functions of their own, they throw. As methods, they only mark the request. */
export const aborts = nameIs("abort(_with_.*)?");

/** After one of these in a step, the framework does not go on to the handler. */
export const answers = nameIs(
  "render|head|send(_.*)?|serve(_.*)?|write(_header)?|html|end|plain_text|respond_to|finish",
);

/** They take a condition, and fail if it has this value. */
export function failsWhen(name: string): boolean | undefined {
  return failsIfTrue(name) ? true : failsIfFalse(name) ? false : undefined;
}

const failsIfTrue = nameIs("(abort|throw)_if");
const failsIfFalse = nameIs("(abort|throw)_unless|assert|invariant|is_true|check_state|check_argument");

/** Their arguments are used only if the receiver holds nothing. */
export const suppliesFallback = nameIs("or_else(_get|_throw)?|switch_if_empty|default_if_empty");

export const handlesFailure = nameIs("catch|on_error.*|do_on_error|exceptionally|on|once|finally");

export const holdsStatus = nameIs("status(_code)?|code");

export const namesError = nameHas("err|error[sf]?|exception");

/** Next, SvelteKit, Sinatra, Grape and CodeIgniter end the request inside such a function. */
export function throwsAsFunction(name: string, path: string): boolean {
  if (/\.[cm]?[jt]sx?$/.test(path)) return /^[a-z]/.test(name) && !/^(create|send|set)/.test(name);
  return /\.(rb|php)$/.test(path) && /^(redirect|error!?|show_\w+|not_found|forbidden!|unauthorized!)$/.test(name);
}
