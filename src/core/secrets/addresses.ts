// The login in an address: `scheme://user:password@host`, and the spellings of database drivers.
import { isReference, isStandIn, looksRandom } from "./looks";
import { anyOf, matchesOf, spanOfValue } from "./patterns";
import type { Secret, SearchedText } from "./secret";

const USER = String.raw`(?<user>[^\s:/"'\`?[]{0,100})`;
const HOST = String.raw`(?<host>[\w.-]{0,200})`;
const AFTER_PORT = String.raw`\d{1,5}[/?#,]`;
const AFTER_COMPUTED_PORT = String.raw`[$#]?\{[\w.@$]{1,40}\}[/?]`;
const PASSWORD = String.raw`(?<value>[^\s"\`]{1,300}?)`;
/** A password may have an `@` of its own, so the login ends at the last one before the host. */
const BEFORE_HOST = String.raw`@(?![^\s"'\`/?,@]{0,100}@)`;

const ADDRESSES = [
  String.raw`:\\?/\\?/(?!\[)${USER}:(?!${AFTER_PORT}|${AFTER_COMPUTED_PORT})${PASSWORD}${BEFORE_HOST}${HOST}`,
  // A token in the place of the user.
  String.raw`://(?<value>[\w-]{20,300})@${HOST}`,
  String.raw`:thin:${USER}/${PASSWORD}${BEFORE_HOST}/{0,2}${HOST}`,
  String.raw`@(?:tcp|unix)\((?<=(?<user>\w{1,100}):(?<value>[^\s"'\`:]{1,300})@\w{3,4}\()${HOST}`,
].map((source) => new RegExp(source, "dg"));

/** This machine, a container's name, or a name that is reserved for examples and tests. */
const LOCAL_HOST = new RegExp(
  anyOf(
    "^[^.]*$",
    String.raw`^(?:127\.|0\.0\.0\.0$|host\.docker\.)`,
    String.raw`(?:^|\.)example\.\w+$`,
    String.raw`\.(?:example|test|invalid|localhost)$`,
  ),
  "i",
);
const WORD_FOR_PASSWORD =
  /^(?:my|db|user|test|the)*[_-]?(?:pass(?:word|wd)?|pwd?|secret|token|bar)\d{0,3}$|^x-[a-z-]+$/i;

export function loginsInAddresses({ text }: SearchedText): Secret[] {
  if (!text.includes("@")) return [];
  return ADDRESSES.flatMap((pattern) =>
    matchesOf(pattern, text).flatMap((match): Secret | [] => {
      const { user, value = "", host = "" } = match.groups ?? {};
      if (isReference(value)) return [];
      const isRandom = looksRandom(value);
      const isMadeUp = value === user || WORD_FOR_PASSWORD.test(value) || isStandIn(value);
      const isLocal = LOCAL_HOST.test(host);
      const hasKnownFormat = !isLocal && !isMadeUp && user !== undefined;
      const login = isMadeUp || user === undefined ? undefined : { isLocal, isRandom };
      return { ...spanOfValue(match), kind: "login in an address", hasKnownFormat, login, isGuess: !login };
    }),
  );
}
