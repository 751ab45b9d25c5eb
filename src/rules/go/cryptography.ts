import type { Framework } from "../framework";
import { FIXED_BYTES, PASSWORD_NAME } from "../shared";
import { functionExample } from "./example";

const RANDOM = "{math/rand{,/v2},golang.org/x/exp/rand}{,.New,.Rand}";
const EXTRA = "golang.org/x/crypto";
const FAST_HASH = `{crypto/{md5,sha1,sha256,sha512},${EXTRA}/{md4,sha3}}`;
const JWT = "github.com/{golang-jwt/jwt,dgrijalva/jwt-go,form3tech-oss/jwt-go}{,/v*}";
const TAKES_IV = "crypto/cipher.New{CBCEncrypter,CFBEncrypter,CTR,OFB}";
const SEAL = "crypto/cipher.{NewGCM*,AEAD}.Seal";

export const cryptography: Framework = {
  name: "Go's cryptography and tokens",
  sources: [
    { api: `${RANDOM}.{Int*,Uint*,Float*,N,Perm}`, origin: "random" },
    { api: `${RANDOM}.Read`, origin: "random", into: 0 },
  ],
  sinks: [
    { api: "crypto/aes.NewCipher", kind: "secret" },
    { api: `{${TAKES_IV},${SEAL},crypto/hmac.New}`, kind: "secret", argument: 1 },
  ],
  sanitizers: [{ api: `{${FAST_HASH}.**.Sum*,${EXTRA}/{bcrypt,scrypt,argon2,pbkdf2}.*}` }],
  behaviours: [
    { api: "crypto/rand.Read", does: "nothing", into: 0 },
    { api: `${JWT}.**`, does: "nothing" },
  ],
  checks: [
    { api: `{crypto/{md5,sha1},${EXTRA}/{md4,ripemd160}}.{New,Sum}`, rule: "weak-hash", dependsOnUse: true },
    {
      api: `${FAST_HASH}.{Sum*,New*.Write}`,
      rule: "weak-password-storage",
      when: [{ written: PASSWORD_NAME }],
      uncertain: true,
    },
    {
      api: "io.WriteString",
      rule: "weak-password-storage",
      when: [{ api: `${FAST_HASH}.New*` }, { argument: 1, written: PASSWORD_NAME }],
      uncertain: true,
    },
    { api: `{crypto/{des,rc4},${EXTRA}/{blowfish,cast5,tea,xtea}}.New*Cipher`, rule: "weak-cipher" },
    { api: "crypto/rsa.GenerateKey", rule: "weak-cipher", when: [{ argument: 1, matches: String.raw`^1?\d{3}$` }] },
    { api: `{${TAKES_IV},${SEAL}}`, rule: "weak-cipher", when: [{ argument: 1, matches: FIXED_BYTES }] },
    {
      api: "crypto/tls.Config.{Min,Max}Version",
      assigned: true,
      rule: "weak-cipher",
      when: [{ api: "crypto/tls.Version{SSL30,TLS10,TLS11}" }],
    },
    { api: "~InsecureSkipVerify", assigned: true, rule: "tls-verification-off", when: [{ is: true }] },
    { api: `${EXTRA}/ssh.InsecureIgnoreHostKey`, rule: "tls-verification-off" },
    { api: `${JWT}.**.ParseUnverified`, rule: "jwt-not-verified", uncertain: true },
    { api: `${JWT}.{New,NewWithClaims}`, rule: "jwt-not-verified", when: [{ written: "^SigningMethodNone$" }] },
    {
      api: `{crypto/{aes,des,rc4}.NewCipher,crypto/hmac.New,${JWT}.**.SignedString}`,
      rule: "hardcoded-secret",
      when: [{ argument: "last", has: "constant" }],
      secret: { argument: "last" },
    },
  ],
  textChecks: [{ rule: "jwt-not-verified", file: /\.go$/, pattern: /\breturn \w+\.UnsafeAllowNoneSignatureType\b/g }],
  examples: [
    functionExample(
      "weak-hash",
      ["crypto/md5", "crypto/sha256"],
      "publish(md5.Sum(release()))",
      "publish(sha256.Sum256(release()))",
    ),
    functionExample(
      "weak-password-storage",
      ["crypto/sha256", "golang.org/x/crypto/bcrypt"],
      "store(sha256.Sum256([]byte(password)))",
      "store(bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost))",
    ),
    functionExample(
      "weak-cipher",
      ["crypto/aes", "crypto/des"],
      "des.NewCipher(loadKey())",
      "aes.NewCipher(loadKey())",
    ),
    functionExample(
      "weak-randomness",
      ["fmt", "math/rand", "time"],
      "resetToken := fmt.Sprint(rand.Int63())\nsend(resetToken)",
      "time.Sleep(time.Duration(rand.Intn(100)) * time.Millisecond)",
    ),
    functionExample(
      "tls-verification-off",
      ["crypto/tls"],
      "connect(&tls.Config{InsecureSkipVerify: true})",
      "connect(&tls.Config{RootCAs: privateAuthorities()})",
    ),
    functionExample(
      "jwt-not-verified",
      ["github.com/golang-jwt/jwt/v5"],
      "jwt.NewParser().ParseUnverified(bearer(), jwt.MapClaims{})",
      'jwt.Parse(bearer(), findKey, jwt.WithValidMethods([]string{"RS256"}))',
    ),
  ],
};
