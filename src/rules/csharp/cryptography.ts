import type { Framework } from "../framework";
import { FIXED_BYTES, PASSWORD_NAME, SHORT_KEY, WEAK_CIPHER, WEAK_HASH } from "../shared";
import { actionExample } from "./example";

const IMPLEMENTED = "{CryptoServiceProvider,Managed,Cng}";
const FAST_HASH = `{MD5,SHA1,SHA256,SHA384,SHA512,HashAlgorithm}{,${IMPLEMENTED}}`;
const CIPHER = `{Aes,Rijndael,DES,TripleDES,RC2,SymmetricAlgorithm}{,${IMPLEMENTED}}{,.Create}`;

export const cryptography: Framework = {
  name: ".NET's cryptography and tokens",
  sources: [
    { api: "Random{,.Shared}.{Next,NextInt64,NextDouble,NextSingle,GetItems}", origin: "random" },
    { api: "Random{,.Shared}.NextBytes", origin: "random", into: 0 },
  ],
  sinks: [
    { api: `${CIPHER}.{Key,IV}`, kind: "secret", assigned: true },
    { api: "{SymmetricSecurityKey,HMACSHA*,AesGcm}", kind: "secret" },
  ],
  sanitizers: [{ api: `${FAST_HASH}.**.{ComputeHash,HashData}` }],
  behaviours: [
    {
      api: "{RandomNumberGenerator,RNGCryptoServiceProvider}.**.{Fill,GetBytes}",
      when: [{ has: "list" }],
      does: "nothing",
      into: 0,
    },
  ],
  checks: [
    { api: `{MD5,SHA1,RIPEMD160}{${IMPLEMENTED},.Create,.HashData}`, rule: "weak-hash", dependsOnUse: true },
    {
      api: "{HashAlgorithm.Create,CryptoConfig.CreateFromName}",
      rule: "weak-hash",
      when: [{ matches: String.raw`${WEAK_HASH}|\.(md5|sha1)$` }],
    },
    {
      api: `${FAST_HASH}.**.{ComputeHash,HashData}`,
      rule: "weak-password-storage",
      when: [{ written: PASSWORD_NAME }],
      uncertain: true,
    },
    { api: "FormsAuthentication.HashPasswordForStoringInConfigFile", rule: "weak-password-storage" },
    { api: `{DES,TripleDES,RC2}{${IMPLEMENTED},.Create}`, rule: "weak-cipher" },
    {
      api: "SymmetricAlgorithm.Create",
      rule: "weak-cipher",
      when: [{ matches: WEAK_CIPHER }, { matches: "^aes$", not: true }],
    },
    { api: "~Mode", assigned: true, rule: "weak-cipher", when: [{ api: "CipherMode.ECB" }] },
    { api: "**.EncryptEcb", rule: "weak-cipher" },
    { api: `${CIPHER}.IV`, assigned: true, rule: "weak-cipher", when: [{ matches: FIXED_BYTES }] },
    { api: `{RSA,DSA}{${IMPLEMENTED},.Create}`, rule: "weak-cipher", when: [{ matches: SHORT_KEY }] },
    {
      api: "~{SecurityProtocol,SslProtocols}",
      assigned: true,
      rule: "weak-cipher",
      when: [{ api: "*.{Ssl2,Ssl3,Tls,Tls11}" }],
    },
    {
      api: "~{*CertificateCustomValidationCallback}",
      assigned: true,
      rule: "tls-verification-off",
      when: [{ api: "*.DangerousAcceptAny*" }],
    },
    { api: "~CertificateValidationMode", assigned: true, rule: "tls-verification-off", when: [{ api: "*.None" }] },
    {
      api: "~{RequireSignedTokens,ValidateLifetime}",
      assigned: true,
      rule: "jwt-not-verified",
      when: [{ is: false }],
      uncertain: true,
    },
    { api: "JwtSecurityTokenHandler.{ReadJwtToken,ReadToken}", rule: "jwt-not-verified", uncertain: true },
    {
      api: "{SymmetricSecurityKey,HMACSHA*,AesGcm,{Rfc2898,Password}DeriveBytes}",
      rule: "hardcoded-secret",
      when: [{ has: "constant" }],
      secret: { argument: 0 },
    },
    {
      api: `${CIPHER}.Key`,
      assigned: true,
      rule: "hardcoded-secret",
      when: [{ has: "constant" }],
      secret: { argument: 0 },
    },
    {
      api: "NetworkCredential",
      rule: "hardcoded-secret",
      when: [{ argument: 1, has: "constant" }],
      secret: { argument: 1 },
    },
  ],
  textChecks: [
    {
      rule: "tls-verification-off",
      file: /\.cs$/,
      pattern:
        /\b\w*Certificate\w*ValidationCallback\s*\+?=\s*[^;{}=]{0,200}(?:=>\s*true\b|(?:=>\s*)?\{\s*return true;)/g,
    },
  ],
  examples: [
    actionExample(
      "weak-hash",
      "",
      "return Ok(MD5.HashData(Release.Bytes));",
      "return Ok(SHA256.HashData(Release.Bytes));",
    ),
    actionExample(
      "weak-password-storage",
      "string password",
      "Store(SHA256.HashData(Encoding.UTF8.GetBytes(password)));",
      "Store(Rfc2898DeriveBytes.Pbkdf2(password, NewSalt(), 600_000, HashAlgorithmName.SHA256, 32));",
    ),
    actionExample(
      "weak-cipher",
      "",
      "var aes = Aes.Create();\naes.Mode = CipherMode.ECB;",
      "var aes = new AesGcm(LoadKey(), 16);",
    ),
    actionExample(
      "weak-randomness",
      "",
      "var resetCode = new Random().Next(100000, 999999);",
      "var resetCode = RandomNumberGenerator.GetInt32(100000, 999999);",
    ),
    actionExample(
      "tls-verification-off",
      "",
      "var handler = new HttpClientHandler { ServerCertificateCustomValidationCallback = (_, _, _, _) => true };",
      "var handler = new HttpClientHandler { CheckCertificateRevocationList = true };",
    ),
    actionExample(
      "jwt-not-verified",
      "",
      "var rules = new TokenValidationParameters { RequireSignedTokens = false };",
      "var rules = new TokenValidationParameters { IssuerSigningKey = LoadKey() };",
    ),
    actionExample(
      "hardcoded-secret",
      "",
      'Sign(new SymmetricSecurityKey(Encoding.UTF8.GetBytes("keep this to yourself")));',
      'Sign(new SymmetricSecurityKey(Encoding.UTF8.GetBytes(Environment.GetEnvironmentVariable("KEY"))));',
    ),
  ],
};
