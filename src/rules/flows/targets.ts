import { OWASP, type Rule } from "../rule";
import { FROM_CLIENT } from "./origins";
import { INPUT } from "../vocabulary";

const NAMES_UPLOAD = /file_?name|_FILES|getClientOriginal/i;
const NAMES_CONTENT_TYPE =
  /(?:mime(?:_?type)?|(?:content|media|file).?type|(?:file\/|>\/)type)\b[^/]*\/(?:\w+@\d+\/)?$/i;
const HOST_START = String.raw`(?:[^/?#${INPUT}]*:)?//[^/?#]*`;
const CHOOSES_HOST = new RegExp(`^(?:${HOST_START})?${INPUT}`);
/** A whole base address before the path of an API: the user names a service of their own to connect to. */
const CALLS_CHOSEN_SERVICE = new RegExp(String.raw`^${INPUT}[^a-z]*(?:/[\w-]+)*/(?:api|v\d+)\b`);
/** There is no folder to get out of, and the program names the file. */
const CHOOSES_ONLY_FOLDER = new RegExp(`^${INPUT}[/\\\\][^${INPUT}]+$`);
/** After a lone slash, input can add a second one, which starts a host. */
const CHOOSES_DESTINATION = new RegExp(`^(?:redirect:|location: *)?(?:${HOST_START}|/)?${INPUT}`, "i");

/** Input chooses what is acted on: a file, an address, a type or a field. */
export const TARGET_RULES = {
  "path-traversal": {
    title: "Path traversal",
    category: "accessControl",
    severity: "high",
    cwe: 22,
    owasp: OWASP.accessControl,
    harm: "An attacker can use ../ or an absolute path to reach files outside the intended folder.",
    advice: "Resolve the path and check that it still lies inside the folder, or keep only the file's base name.",
    guidance:
      "It is real if the input can put .. or an absolute path into the file's path. Joining paths does not prevent that; a containment check after resolving, a base name or a fixed list does.",
    flow: { into: ["path"], from: { input: "high", record: "medium" }, intendedText: CHOOSES_ONLY_FOLDER },
  },
  "partial-path-check": {
    title: "Path check that admits sibling folders",
    category: "accessControl",
    severity: "medium",
    cwe: 23,
    owasp: OWASP.accessControl,
    harm: "The test compares characters, so /srv/files-private passes for a path inside /srv/files.",
    advice: "Add a separator to the folder's name before comparing, or compare the paths by their parts.",
    guidance:
      "It is real if the folder's name has no separator at its end, and nothing else tests the next character. It is not if the comparison is by parts.",
    flow: { into: ["path"], from: { input: "high", archive: "high" }, pathUse: "comparesPrefix" },
  },
  "file-inclusion": {
    title: "File inclusion",
    category: "injection",
    severity: "critical",
    cwe: 98,
    owasp: OWASP.injection,
    harm: "An attacker can have another file run as code or shown, such as an upload, a log or a configuration.",
    advice: "Choose the file from a fixed list, and use the input only as a key to that list.",
    guidance:
      "It is real if the input is part of the path of a file that is included. A fixed prefix or extension does not prevent that; a fixed list, a base name or a strict pattern does.",
    flow: { into: ["path"], from: FROM_CLIENT, pathUse: "runsFile" },
  },
  "unrestricted-upload": {
    title: "Unrestricted file upload",
    category: "injection",
    severity: "high",
    cwe: 434,
    owasp: OWASP.design,
    harm: "An attacker can store a script or a page, which the server may then run or serve.",
    advice: "Check the extension against a fixed list, make up the stored name, and keep uploads outside the web root.",
    guidance:
      "It is real if the client chooses the stored file's extension and the folder is served. A check of the content type that the client declared does not help.",
    flow: { into: ["upload"], from: { input: "medium" }, named: NAMES_UPLOAD },
  },
  "uploaded-content-type": {
    title: "File served with its uploader's content type",
    category: "injection",
    severity: "high",
    cwe: 79,
    owasp: OWASP.injection,
    harm: "An attacker can upload a page or an SVG image, whose script then runs with the session of whoever opens it.",
    advice:
      "Take the type from a fixed list without HTML and SVG, or send the file with Content-Disposition: attachment.",
    guidance:
      "It is real if a client chooses both the content and its type, and the browser shows it on the application's own origin. It is not if it is sent as an attachment, under a Content-Security-Policy, or from another domain.",
    flow: { into: ["upload"], from: { input: "medium", record: "medium" }, named: NAMES_CONTENT_TYPE },
  },
  "unsafe-archive-extraction": {
    title: "Unsafe archive extraction",
    category: "accessControl",
    severity: "high",
    cwe: 22,
    owasp: OWASP.accessControl,
    harm: "An archive whose entries have ../ in their names can overwrite files outside the target folder.",
    advice:
      'Resolve each entry\'s path and check that it lies inside the target folder. In Python, pass filter="data".',
    guidance:
      "It is real if an entry's name becomes a path with no containment check, and the archive can come from someone else.",
    flow: { into: ["path"], from: { archive: "high" } },
  },
  ssrf: {
    title: "Server-side request forgery",
    category: "apiSecurity",
    severity: "high",
    cwe: 918,
    owasp: OWASP.accessControl,
    harm: "An attacker can make the server call addresses that only it can reach.",
    advice: "Keep the scheme and host constant, or check the parsed host against a fixed list.",
    guidance:
      "It is real if the input chooses the host of a request that the server makes. It is not if it only fills in the path or query of a fixed host.",
    flow: { into: ["url"], from: FROM_CLIENT, text: CHOOSES_HOST, intendedText: CALLS_CHOSEN_SERVICE },
  },
  "open-redirect": {
    title: "Open redirect",
    category: "accessControl",
    severity: "medium",
    cwe: 601,
    owasp: OWASP.accessControl,
    harm: "An attacker can make a link to this site that leads to theirs.",
    advice: "Redirect only to paths of this site, or to addresses from a fixed list.",
    guidance:
      "It is real if the input chooses the start of the address. It is not if a fixed path or host comes first, or the address is checked against a list.",
    flow: { into: ["redirect"], from: { input: "high", record: "medium" }, text: CHOOSES_DESTINATION },
  },
  "unsafe-deserialization": {
    title: "Unsafe deserialisation",
    category: "injection",
    severity: "critical",
    cwe: 502,
    owasp: OWASP.integrity,
    harm: "An attacker can have objects of their choice built, which usually lets them run code.",
    advice: "Use a format that holds only data, such as JSON, or the library's safe loader.",
    guidance:
      "It is real if bytes that a client controls reach a loader that can build any type. It is not if they are signed and checked first, or the types are limited.",
    flow: { into: ["deserialization"], from: FROM_CLIENT },
  },
  xxe: {
    title: "XML external entities",
    category: "injection",
    severity: "high",
    cwe: 611,
    owasp: OWASP.misconfiguration,
    harm: "An attacker's document can read the server's files and make it send requests.",
    advice: "Turn off document type declarations, or at least external entities, on the parser.",
    guidance:
      "It is real if XML from a client reaches a parser that resolves external entities. It is not if the parser refuses them or document types.",
    flow: { into: ["xml"], from: FROM_CLIENT },
  },
  "mass-assignment": {
    title: "Mass assignment",
    category: "apiSecurity",
    severity: "medium",
    cwe: 915,
    owasp: OWASP.integrity,
    harm: "A client can set fields that it should not, such as a role or an owner.",
    advice: "Copy the allowed fields by name, or validate the body against a schema that drops the others.",
    guidance:
      "It is real if the whole request body is stored and the record has a field that clients must not set. It is not if a schema or a list limits the fields.",
    flow: { into: ["model"], from: { input: "medium" } },
  },
  "prototype-pollution": {
    title: "Prototype pollution",
    category: "injection",
    severity: "high",
    cwe: 1321,
    owasp: OWASP.integrity,
    harm: "With the key __proto__ or constructor, an attacker can add properties to every object in the program.",
    advice: "Skip the keys __proto__, constructor and prototype, or keep such data in a Map.",
    guidance:
      "It is real if keys from outside are used to walk into an object and then to write to it, and __proto__ and constructor are not refused.",
    flow: { into: ["prototype"], from: { input: "high", parameter: "medium" } },
  },
} satisfies Record<string, Rule>;
