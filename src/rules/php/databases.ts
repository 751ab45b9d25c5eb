import type { Framework } from "../framework";
import { FREE_TEXT, PASSWORD_NAME, SQL_TEXT } from "../shared";
import { INPUT } from "../vocabulary";

const ESCAPES =
  "{addslashes,mysql{,i}_{,real_}escape_string,pg_escape_string,sqlite_escape_string,esc_sql,**.{real_escape_string,escape_string,escapeString,escape_str}}";
const CONNECTION = "{PDO,mysqli,mysqli_connect,SQLite3}";
const NAMED_AS_CONNECTION = "{db,dbh,dbc,pdo,conn,con,connection,mysqli,database,link,*_db,*_conn,*Connection}";
const STORES_PASSWORD = String.raw`^(?!.*(crypt|sha\d?|md5|password)\()\W*(insert|update)\b.*passw`;

export const databases: Framework = {
  name: "PDO, mysqli and other PHP drivers",
  aliases: [
    {
      api: "{{mysql,mysqli,pg,oci,sqlsrv}_fetch_{assoc,array,object,all},**.{fetch_assoc,fetch_array,fetch_object,fetch_all,fetchArray,fetch,fetchAll,fetchObject}}",
      is: "DatabaseRow",
    },
  ],
  sources: [
    { api: `DatabaseRow.${FREE_TEXT}`, origin: "stored" },
    { api: "{mysql_error,mysqli_error,mysqli_connect_error,pg_last_error}", origin: "error" },
  ],
  sinks: [
    { api: "{mysql_query,mysql_unbuffered_query,mssql_query}", kind: "sql" },
    {
      api: "{mysqli_{query,multi_query,real_query,prepare,execute_query,stmt_prepare},mysql_db_query,pg_{query_params,send_query},oci_parse,sqlsrv_{query,prepare},odbc_{exec,prepare},db2_{exec,prepare}}",
      kind: "sql",
      argument: [1, "query"],
    },
    { api: "{pg_query,pg_exec,pg_prepare,sqlite_query,sqlite_exec}", kind: "sql", argument: "last" },
    { api: `${CONNECTION}.{query,exec,prepare,multi_query,real_query,execute_query,querySingle}`, kind: "sql" },
    { api: `~${NAMED_AS_CONNECTION}.{query,exec,prepare,multi_query,real_query,querySingle}`, kind: "sql" },
    { api: "**.{multi_query,real_query,querySingle}", kind: "sql", when: [{ matches: SQL_TEXT }] },
    // A helper that runs every query is one sink, so its other callers are reported where they write their query.
    { api: "<query>", kind: "sql", from: ["input"], uncertain: true, minor: true },
    { api: "<query>", kind: "sql", from: ["parameter"], when: [{ matches: `'%?${INPUT}` }], minor: true },
    {
      api: "{mysql_query,mysqli_query,pg_query}",
      kind: "storage",
      argument: "any",
      incidental: true,
      when: [{ argument: "any", matches: STORES_PASSWORD }],
    },
    {
      api: "**.{execute,bind_param,bindValue,bindParam}",
      kind: "storage",
      argument: "any",
      deep: true,
      incidental: true,
      when: [{ argument: "receiver", matches: STORES_PASSWORD }],
    },
    {
      api: "MongoDB.**.{find,findOne,findOneAnd*,update{One,Many},delete{One,Many},count,countDocuments}",
      kind: "nosql",
      deep: true,
      only: "structured",
    },
    { api: "~*collection.{find,findOne}", kind: "nosql", deep: true, only: "structured", when: [{ has: "object" }] },
    { api: "MongoDB.Driver.Query", kind: "nosql", deep: true, only: "structured" },
    { api: "~$where", assigned: true, kind: "nosql" },
  ],
  sanitizers: [
    { api: ESCAPES, for: ["singleQuotes", "doubleQuotes"] },
    { api: "{pg_escape_{literal,identifier},**.{quote,qstr}}", for: ["sql"] },
  ],
  behaviours: [
    // A statement keeps its text, for the conditions of what is bound to it.
    { api: "~prepare", does: "first", when: [{ has: "constant" }] },
    { api: "{mysqli_{,real_}escape_string,pg_escape_string}", does: "parse", subject: 0, when: [{ argument: 1 }] },
    { api: ESCAPES, does: "parse" },
    {
      api: "{mysql,mysqli,pg,oci,sqlsrv}_{fetch*,num_*,affected_rows,insert_id,stmt_*,result,execute,connect}",
      does: "nothing",
    },
  ],
  checks: [
    {
      api: "{PDO,mysqli,mysqli_connect,mysql_connect}",
      rule: "hardcoded-secret",
      // A variable with a telling name is reported where it gets its value.
      when: [
        { argument: [2, "password"], has: "constant" },
        { argument: [2, "password"], written: PASSWORD_NAME, not: true },
      ],
      secret: { argument: [2, "password"] },
    },
  ],
  examples: [
    {
      rule: "sql-injection",
      setup: "<?php\n$pdo = new PDO($dsn);",
      vulnerable: "$pdo->query(\"SELECT * FROM books WHERE title = '{$_GET['title']}'\");",
      safe: "$pdo->prepare('SELECT * FROM books WHERE title = ?')->execute([$_GET['title']]);",
    },
    {
      rule: "sql-injection",
      setup: "<?php\n$id = mysqli_real_escape_string($link, $_GET['id']);",
      vulnerable: 'mysqli_query($link, "SELECT * FROM books WHERE id = $id");',
      safe: "mysqli_query($link, \"SELECT * FROM books WHERE id = '$id'\");",
    },
    {
      rule: "xss",
      setup: "<?php\n$row = $statement->fetch();",
      vulnerable: "echo '<li>' . $row['comment'] . '</li>';",
      safe: "echo '<li>' . htmlspecialchars($row['comment']) . '</li>';",
    },
    {
      rule: "plaintext-password",
      setup: "<?php",
      vulnerable: "$pdo->prepare('INSERT INTO users (password) VALUES (?)')->execute([$_POST['password']]);",
      safe: "$hash = password_hash($_POST['password'], PASSWORD_DEFAULT);\n$pdo->prepare('INSERT INTO users (password) VALUES (?)')->execute([$hash]);",
    },
    {
      rule: "nosql-injection",
      setup: "<?php\n$accounts = (new MongoDB\\Client())->shop->accounts;",
      vulnerable: "$accounts->findOne(['login' => $_POST['login']]);",
      safe: "$accounts->findOne(['login' => (string) $_POST['login']]);",
    },
    {
      rule: "hardcoded-secret",
      setup: "<?php",
      vulnerable: "$link = new mysqli('db', 'shop', 'tangerine');",
      safe: "$link = new mysqli('db', 'shop', getenv('DB_PASSWORD'));",
    },
  ],
};
