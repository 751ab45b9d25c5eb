import type { Framework } from "../framework";
import { PASSWORD_NAME, SHORT_KEY, WEAK_CIPHER, WEAK_HASH } from "../shared";

const FAST_HASH = "{md5,sha1}";

export const cryptography: Framework = {
  name: "PHP's cryptography",
  sources: [
    { api: "{rand,mt_rand,uniqid,lcg_value,str_shuffle}", origin: "random" },
    { api: FAST_HASH, origin: "random", when: [{ api: "{time,microtime}" }] },
  ],
  sanitizers: [{ api: "{md5,sha1,crc32,hash,hash_hmac,md5_file,sha1_file,hash_file,crypt,password_hash}" }],
  behaviours: [{ api: "{password_verify,password_hash,random_bytes,random_int}", does: "nothing" }],
  checks: [
    { api: FAST_HASH, rule: "weak-password-storage", when: [{ written: PASSWORD_NAME }], uncertain: true },
    {
      api: "hash",
      rule: "weak-password-storage",
      when: [{ matches: "^(md|sha)" }, { argument: 1, written: PASSWORD_NAME }],
      uncertain: true,
    },
    {
      api: "~{*password*,*passwd*,pass,pass_*,pwd}",
      assigned: true,
      rule: "weak-password-storage",
      when: [{ api: FAST_HASH }],
      uncertain: true,
    },
    // What is wrong with a hash of a predictable value is that value.
    {
      api: FAST_HASH,
      rule: "weak-hash",
      when: [{ written: "^(uniqid|mt_rand|rand|time|microtime)$", not: true }],
      dependsOnUse: true,
      uncertain: true,
    },
    { api: "hash", rule: "weak-hash", when: [{ matches: WEAK_HASH }], dependsOnUse: true, uncertain: true },
    {
      api: "openssl_{en,de}crypt",
      rule: "weak-cipher",
      when: [{ argument: [1, "cipher_algo"], matches: WEAK_CIPHER }],
    },
    {
      api: "mcrypt_{encrypt,decrypt,module_open}",
      rule: "weak-cipher",
      when: [{ argument: "any", written: "^MCRYPT_(3?DES|TRIPLEDES|RC\\d|ARCFOUR|BLOWFISH|MODE_ECB)$" }],
    },
    { api: "~private_key_bits", assigned: true, rule: "weak-cipher", when: [{ matches: SHORT_KEY }] },
    {
      api: "{openssl_{en,de}crypt,hash_hmac}",
      rule: "hardcoded-secret",
      // A key with a telling name is reported where it gets its value.
      when: [
        { argument: 2, has: "constant" },
        { argument: 2, written: "^\\w+(key|secret)$", not: true },
      ],
      secret: { argument: 2 },
    },
  ],
  examples: [
    {
      rule: "weak-password-storage",
      setup: "<?php",
      vulnerable: "$stored = md5($_POST['password']);",
      safe: "$stored = password_hash($_POST['password'], PASSWORD_DEFAULT);",
    },
    {
      rule: "weak-hash",
      setup: "<?php",
      vulnerable: "$proof = sha1($secret . $message);",
      safe: "$proof = hash_hmac('sha256', $message, $secret);",
    },
    {
      rule: "weak-cipher",
      setup: "<?php",
      vulnerable: "$sealed = openssl_encrypt($text, 'aes-128-ecb', $key);",
      safe: "$sealed = openssl_encrypt($text, 'aes-256-gcm', $key, 0, random_bytes(12), $tag);",
    },
    {
      rule: "weak-randomness",
      setup: "<?php",
      vulnerable: "$resetToken = md5(uniqid());",
      safe: "$resetToken = bin2hex(random_bytes(32));",
    },
  ],
};
