import type { Framework } from "../framework";
import { PASSWORD_NAME, SHORT_KEY, WEAK_CIPHER, WEAK_HASH } from "../shared";
import { servletExample } from "./example";

const RANDOM = "{java.util.{Random,SplittableRandom},java.util.concurrent.ThreadLocalRandom.current}";
const IS_NOT_SECURE = { argument: "receiver", api: "java.security.SecureRandom{,.*}", not: true };
const DIGEST_UTILS = "{org.apache.commons.codec.digest,org.springframework.util}.DigestUtils";

export const cryptography: Framework = {
  name: "Java's cryptography and tokens",
  sources: [
    { api: "io.jsonwebtoken.{JwsHeader,Header}.{get,getKeyId}" },
    { api: `${RANDOM}.nextBytes`, origin: "random", into: 0, when: [IS_NOT_SECURE] },
    { api: `${RANDOM}.next{Int,Long,Float,Double,Gaussian}`, origin: "random", when: [IS_NOT_SECURE] },
    { api: "{java.lang.Math.random,org.apache.commons.**.RandomStringUtils.random*}", origin: "random" },
  ],
  sinks: [{ api: "javax.crypto.spec.{SecretKeySpec,IvParameterSpec}", kind: "secret" }],
  behaviours: [{ api: "java.security.SecureRandom{,.getInstance,.getInstanceStrong}", does: "newObject" }],
  checks: [
    {
      api: "java.security.MessageDigest.getInstance",
      rule: "weak-hash",
      when: [{ matches: WEAK_HASH }],
      dependsOnUse: true,
    },
    {
      api: `{${DIGEST_UTILS}.{md2*,md5*,sha1*,getMd5Digest},com.google.common.hash.Hashing.{md5,sha1}}`,
      rule: "weak-hash",
      dependsOnUse: true,
    },
    {
      api: `{java.security.MessageDigest.**.{update,digest},${DIGEST_UTILS}.*}`,
      rule: "weak-password-storage",
      when: [{ written: PASSWORD_NAME }],
      uncertain: true,
    },
    { api: "javax.crypto.Cipher.getInstance", rule: "weak-cipher", when: [{ matches: WEAK_CIPHER }] },
    { api: "javax.crypto.NullCipher", rule: "weak-cipher" },
    {
      api: "java.security.KeyPairGenerator.**.initialize",
      rule: "weak-cipher",
      when: [{ matches: SHORT_KEY }],
    },
    {
      api: "javax.crypto.spec.SecretKeySpec",
      rule: "hardcoded-secret",
      when: [{ has: "constant" }],
      secret: { argument: 0 },
    },
    {
      api: "org.apache.**.{NoopHostnameVerifier,AllowAllHostnameVerifier,TrustAllStrategy}",
      rule: "tls-verification-off",
    },
    {
      api: "**.{setHostnameVerifier,setSSLHostnameVerifier,setDefaultHostnameVerifier,trustManager}",
      rule: "tls-verification-off",
      when: [{ written: "^(Noop|AllowAll|ALLOW_ALL|InsecureTrust)" }],
    },
    {
      api: "io.jsonwebtoken.**.{parse,parseClaimsJwt,parseUnsecuredClaims}",
      rule: "jwt-not-verified",
      uncertain: true,
    },
    { api: "com.auth0.jwt.{JWT.decode,algorithms.Algorithm.none}", rule: "jwt-not-verified", uncertain: true },
    {
      api: "{io.jsonwebtoken.**.{signWith,setSigningKey},com.auth0.jwt.algorithms.Algorithm.HMAC*}",
      rule: "hardcoded-secret",
      when: [{ argument: "last", has: "constant" }],
      secret: { argument: "last" },
    },
  ],
  textChecks: [
    {
      rule: "tls-verification-off",
      file: /\.java$/,
      pattern: /\bvoid checkServerTrusted\([^(){};]*\)[\w\s,]*\{\s*\}/g,
    },
  ],
  examples: [
    servletExample(
      "weak-cipher",
      ["javax.crypto.Cipher"],
      'Cipher.getInstance("DES/CBC/PKCS5Padding");',
      'Cipher.getInstance("AES/GCM/NoPadding");',
    ),
    servletExample(
      "weak-randomness",
      ["java.security.SecureRandom", "java.util.Random"],
      'response.addCookie(new Cookie("remember", Long.toString(new Random().nextLong())));',
      'response.addCookie(new Cookie("remember", Long.toString(new SecureRandom().nextLong())));',
    ),
  ],
};
