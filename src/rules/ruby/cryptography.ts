import type { Framework } from "../framework";
import { PASSWORD_NAME, SHORT_KEY, WEAK_CIPHER } from "../shared";

const digestOf = (algorithms: string): string => `{,OpenSSL.}Digest.${algorithms}.{digest,hexdigest,base64digest}`;
const BROKEN_HASH = digestOf("{MD5,SHA1}");
const FAST_HASH = digestOf("{MD5,SHA1,SHA2,SHA256,SHA384,SHA512}");

export const cryptography: Framework = {
  name: "Ruby's cryptography",
  sources: [
    { api: "~{self,Kernel,Random}.rand", origin: "random" },
    { api: "Random.{rand,bytes}", origin: "random" },
  ],
  sanitizers: [{ api: "{**.{hexdigest,base64digest},BCrypt.**}" }],
  checks: [
    { api: FAST_HASH, rule: "weak-password-storage", when: [{ written: PASSWORD_NAME }], uncertain: true },
    { api: BROKEN_HASH, rule: "weak-hash", dependsOnUse: true, uncertain: true },
    {
      api: "~{*token,*signature,*secret}",
      assigned: true,
      rule: "weak-hash",
      when: [{ api: BROKEN_HASH }],
      uncertain: true,
    },
    { api: "OpenSSL.Cipher{,.Cipher}", rule: "weak-cipher", when: [{ matches: WEAK_CIPHER }] },
    { api: "OpenSSL.Cipher.{DES,RC2,RC4,BF}", rule: "weak-cipher" },
    { api: "OpenSSL.Cipher.AES*", rule: "weak-cipher", when: [{ argument: "last", matches: "^ecb$" }] },
    { api: "OpenSSL.PKey.RSA{,.generate}", rule: "weak-cipher", when: [{ matches: SHORT_KEY }] },
    { api: "JWT.decode", rule: "jwt-not-verified", when: [{ argument: 2, is: false }] },
    {
      api: "JWT.{encode,decode}",
      rule: "jwt-not-verified",
      when: [{ argument: [2, "algorithm", "algorithms"], matches: String.raw`\bnone\b` }],
    },
    {
      api: "{JWT.{encode,decode},OpenSSL.HMAC.{digest,hexdigest}}",
      rule: "hardcoded-secret",
      // A key with a telling name is reported where it gets its value.
      when: [
        { argument: 1, has: "constant" },
        { argument: 1, written: "^[a-z]+_\\w*(key|secret)$|^secret_", not: true },
      ],
      secret: { argument: 1 },
    },
  ],
  examples: [
    {
      rule: "weak-password-storage",
      vulnerable: "stored = Digest::MD5.hexdigest(password)",
      safe: "stored = BCrypt::Password.create(password)",
    },
    {
      rule: "weak-hash",
      vulnerable: "proof = Digest::SHA1.hexdigest(secret + message)",
      safe: 'proof = OpenSSL::HMAC.hexdigest("SHA256", secret, message)',
    },
    {
      rule: "weak-cipher",
      vulnerable: 'cipher = OpenSSL::Cipher.new("des-ede3")',
      safe: 'cipher = OpenSSL::Cipher.new("aes-256-gcm")',
    },
    {
      rule: "weak-randomness",
      vulnerable: "reset_token = rand(10**12).to_s(36)",
      safe: "reset_token = SecureRandom.hex(32)",
    },
    {
      rule: "jwt-not-verified",
      vulnerable: "claims, = JWT.decode(bearer, nil, false)",
      safe: 'claims, = JWT.decode(bearer, key, true, algorithm: "HS256")',
    },
    {
      rule: "hardcoded-secret",
      vulnerable: 'JWT.encode(claims, "tangerine", "HS256")',
      safe: 'JWT.encode(claims, ENV.fetch("SIGNING_KEY"), "HS256")',
    },
  ],
};
