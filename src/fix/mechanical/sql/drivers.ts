import type { Language } from "../../../languages";

export interface Driver {
  language: Language;
  /** The functions that run a query, as `comesFrom` names them. */
  runs: string;
  placeholder: "$n" | "?" | "%s";
  /** Once a query has parameters, a `%` of its own is written twice. */
  escapesPercent?: boolean;
  /** Characters that it may take for a placeholder even between quotes. */
  misreads?: RegExp;
  /** Options that give placeholders another form. */
  unless?: RegExp;
  /** How to bind a row's key that stood without quotes, where there is a way that always finds the same rows. */
  key?: "integer" | "text";
}

const MYSQL_CONNECTION = "{createConnection,createPool,Connection,Pool,PoolConnection}{,.promise}{,.getConnection}";
const PYTHON_CONNECTION = "{connect,Connection,AsyncConnection}{,.connect}{,.cursor}";

// Each of these is run before and after its fix by the tests in test/databases.
export const DRIVERS: Driver[] = [
  { language: "javascript", runs: "pg.{Pool,Client,PoolClient}{,.connect}.query", placeholder: "$n", key: "text" },
  {
    language: "javascript",
    runs: `{mysql,mysql2,mysql2/promise,mariadb}.${MYSQL_CONNECTION}.{query,execute}`,
    placeholder: "?",
    misreads: /\?/,
    unless: /\b(queryFormat|namedPlaceholders)\b/,
  },
  {
    language: "javascript",
    runs: "{sqlite3{,.verbose}{,.cached}.Database,sqlite.{open,Database}}.{all,get,run,each}",
    placeholder: "?",
  },
  {
    language: "python",
    runs: `{sqlite3,aiosqlite}.{${PYTHON_CONNECTION},Cursor}.execute`,
    placeholder: "?",
    key: "integer",
  },
  {
    language: "python",
    runs: `{{psycopg,psycopg2,pymysql,MySQLdb}.${PYTHON_CONNECTION},django.db.{connection,connections.*}.cursor}.execute`,
    placeholder: "%s",
    escapesPercent: true,
    unless: /RawCursor\b/,
    key: "integer",
  },
  {
    language: "python",
    runs: "mysql.connector.connect.cursor.execute",
    placeholder: "%s",
    misreads: /[%?]/,
    key: "integer",
  },
];
