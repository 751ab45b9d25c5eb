import type { Framework } from "../framework";
import type { Condition } from "../schema";
import { optionSink, RUNS_INPUT } from "../shared";
import { INPUT } from "../vocabulary";

/** These open an address as readily as a file. */
const OPENS = "{file_get_contents,fopen,file,readfile,getimagesize,simplexml_load_file,copy}";
const NAMED_AS_ADDRESS: Condition = { written: "ur[il]|link|endpoint|feed|remote|website" };
const STARTS_AS_ADDRESS: Condition = { matches: "^(https?|ftp)://" };
const EXPANDS_ENTITIES: Condition = { argument: "any", written: "^LIBXML_(NOENT|DTDLOAD|DTDVALID)$" };
const LOADS_XML = "{simplexml_load_string,SimpleXMLElement,**.{loadXML,XML}}";

export const standardLibrary: Framework = {
  name: "PHP's standard library",
  sources: [{ api: "{ZipArchive.{getNameIndex,statIndex},zip_entry_name}", origin: "archive" }],
  sinks: [
    { api: "{system,exec,shell_exec,passthru,popen,pcntl_exec,expect_popen}", kind: "command" },
    { api: "proc_open", kind: "command", when: [{ has: "list", not: true }] },
    { api: "proc_open", kind: "command", when: [{ has: "list" }, { matches: RUNS_INPUT }] },
    optionSink("proc_open", 0, 0, { has: "list" }),
    { api: "ssh2_exec", kind: "command", argument: 1 },
    {
      api: OPENS,
      kind: "path",
      when: [
        { ...NAMED_AS_ADDRESS, not: true },
        { ...STARTS_AS_ADDRESS, not: true },
      ],
    },
    {
      api: OPENS,
      kind: "path",
      when: [NAMED_AS_ADDRESS, { matches: `^${INPUT}`, not: true }, { ...STARTS_AS_ADDRESS, not: true }],
    },
    { api: OPENS, kind: "url", when: [NAMED_AS_ADDRESS] },
    { api: OPENS, kind: "url", when: [STARTS_AS_ADDRESS] },
    {
      api: "{file_put_contents,unlink,rmdir,mkdir,touch,chmod,rename,scandir,opendir,glob,show_source,highlight_file,parse_ini_file,gzopen,SplFileObject,{,Recursive}DirectoryIterator,ZipArchive.{open,extractTo,addFile}}",
      kind: "path",
    },
    { api: "{copy,rename,symlink}", kind: "path", argument: 1 },
    { api: "{copy,rename}", kind: "upload", argument: 1, when: [{ api: "_FILES.**" }] },
    {
      api: "file_put_contents",
      kind: "code",
      argument: 1,
      from: ["input"],
      when: [{ matches: String.raw`\.ph(p|tml)$` }],
    },
    { api: "{curl_init,get_headers,get_meta_tags,fsockopen,pfsockopen,stream_socket_client,SoapClient}", kind: "url" },
    { api: "curl_setopt", kind: "url", argument: 2, when: [{ argument: 1, written: "^CURLOPT_URL$" }] },
    { api: "curl_setopt_array", kind: "url", argument: 1, field: "CURLOPT_URL" },
    {
      api: "{unserialize,igbinary_unserialize}",
      kind: "deserialization",
      when: [{ argument: 1, field: "allowed_classes", not: true }],
    },
    { api: LOADS_XML, kind: "xml", when: [EXPANDS_ENTITIES] },
    { api: LOADS_XML, kind: "xml", when: [{ argument: "receiver", field: "substituteEntities", is: true }] },
    { api: "{DOMXPath.{query,evaluate},**.xpath}", kind: "xpath" },
    { api: "{ldap_search,ldap_list,ldap_read}", kind: "ldap", argument: [1, 2] },
  ],
  sanitizers: [
    { api: "{escapeshellarg,escapeshellcmd}", for: ["shellWord"] },
    { api: "escapeshellcmd", for: ["singleQuotes"] },
    { api: "basename", for: ["path"] },
    { api: "pathinfo", for: ["path"], when: [{ argument: 1, written: "^PATHINFO_(BASENAME|FILENAME|EXTENSION)$" }] },
    { api: "ldap_escape", for: ["ldap"] },
  ],
  behaviours: [
    { api: "{basename,escapeshellarg,escapeshellcmd}", does: "convert" },
    { api: "{dirname,pathinfo,simplexml_load_string,SimpleXMLElement,stream_get_contents,fread,fgets}", does: "parse" },
    { api: "realpath", does: "combine", marks: "normalized" },
    { api: "{DOMXPath,curl_*,ldap_*,file{size,mtime},mime_content_type,finfo_file,tempnam,image*}", does: "nothing" },
  ],
  checks: [
    {
      api: "curl_setopt",
      rule: "tls-verification-off",
      when: [
        { argument: 1, written: "^CURLOPT_SSL_VERIFY(PEER|HOST)$" },
        { argument: 2, has: "enabled", not: true },
      ],
    },
    {
      api: "~{CURLOPT_SSL_VERIFYPEER,CURLOPT_SSL_VERIFYHOST,verify_peer,verify_peer_name}",
      assigned: true,
      rule: "tls-verification-off",
      when: [{ has: "enabled", not: true }],
    },
  ],
  examples: [
    {
      rule: "command-injection",
      setup: "<?php",
      vulnerable: "system('whois ' . $_GET['domain']);",
      safe: "system('whois -- ' . escapeshellarg($_GET['domain']));",
    },
    {
      rule: "path-traversal",
      setup: "<?php",
      vulnerable: "readfile('/srv/reports/' . $_GET['name']);",
      safe: "$path = realpath('/srv/reports/' . $_GET['name']);\nif (str_starts_with($path, '/srv/reports/')) {\n    readfile($path);\n}",
    },
    {
      rule: "unsafe-archive-extraction",
      setup: "<?php\n$zip = new ZipArchive();\n$name = $zip->getNameIndex(0);",
      vulnerable: 'file_put_contents("out/$name", $zip->getFromIndex(0));',
      safe: "file_put_contents('out/' . basename($name), $zip->getFromIndex(0));",
    },
    {
      rule: "ssrf",
      setup: "<?php\n$curl = curl_init();",
      vulnerable: "curl_setopt($curl, CURLOPT_URL, $_POST['feed']);",
      safe: "curl_setopt($curl, CURLOPT_URL, 'https://news.example/feeds/' . $_POST['feed']);",
    },
    {
      rule: "unsafe-deserialization",
      setup: "<?php",
      vulnerable: "$cart = unserialize(base64_decode($_COOKIE['cart']));",
      safe: "$cart = json_decode(base64_decode($_COOKIE['cart']), true);",
    },
    {
      rule: "xxe",
      setup: "<?php\n$document = new DOMDocument();",
      vulnerable: "$document->loadXML(file_get_contents('php://input'), LIBXML_NOENT | LIBXML_DTDLOAD);",
      safe: "$document->loadXML(file_get_contents('php://input'), LIBXML_NONET);",
    },
    {
      rule: "xpath-injection",
      setup: "<?php\n$books = simplexml_load_file('books.xml');",
      vulnerable: "$books->xpath(\"//book[@year={$_GET['year']}]\");",
      safe: "$books->xpath('//book[@year=' . (int) $_GET['year'] . ']');",
    },
    {
      rule: "ldap-injection",
      setup: "<?php",
      vulnerable: "ldap_search($directory, $base, '(uid=' . $_POST['login'] . ')');",
      safe: "ldap_search($directory, $base, '(uid=' . ldap_escape($_POST['login'], '', LDAP_ESCAPE_FILTER) . ')');",
    },
    {
      rule: "tls-verification-off",
      setup: "<?php",
      vulnerable: "curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, false);",
      safe: "curl_setopt($curl, CURLOPT_CAINFO, '/etc/ssl/company.pem');",
    },
  ],
};
