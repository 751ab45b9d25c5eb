import type { Framework } from "../framework";
import { SQL_TEXT, STORES_PASSWORD } from "../shared";
import { actionExample } from "./example";

const DRIVER = "{Sql,SqlCe,Sqlite,SQLite,MySql,Npgsql,Oracle,OleDb,Odbc,Fb,DB2,Entity,Db,IDb}";
const COMMAND = `{${DRIVER}Command,**.CreateCommand}`;
const CONTEXT = "{*DbContext,DbSet,IDbSet}";
const RUNS_QUERY =
  "**.{Query*,*Query,Execute,ExecuteAsync,Execute{Reader,Scalar,NonQuery,DataSet,Dataset,DataTable,Command}*,Fetch*,Prepare*}";
const FILTER = "{BsonDocument.Parse,BsonJavaScript,JsonFilterDefinition}";

export const databases: Framework = {
  name: "ADO.NET, Entity Framework, Dapper, NHibernate and MongoDB",
  sources: [
    { api: `${COMMAND}.ExecuteReader{,Async}`, origin: "stored" },
    { api: `${DRIVER}DataAdapter.Fill`, origin: "stored", into: 0 },
  ],
  sinks: [
    { api: `{${DRIVER}{Command,DataAdapter},CommandDefinition,QueryDefinition,SimpleStatement}`, kind: "sql" },
    { api: "~{CommandText,SelectCommand,FilterExpression}", kind: "sql", assigned: true },
    { api: `${DRIVER}Connection.{Query*,Execute*}`, kind: "sql", argument: [0, "sql"] },
    {
      api: "**.{FromSqlRaw,SqlQueryRaw,ExecuteSqlRaw{,Async},ExecuteStore{Command,Query}{,Async},CreateSQLQuery,GetSqlStringCommand}",
      kind: "sql",
    },
    { api: "{DataContext.Execute{Query,Command},{ISession,ObjectContext}.CreateQuery}", kind: "sql" },
    { api: "**.ExecuteSqlCommand{,Async}", kind: "sql", when: [{ has: "list", not: true }] },
    // Entity Framework Core binds an interpolated string's values, and Entity Framework 6 takes it for text.
    {
      api: "**.SqlQuery",
      kind: "sql",
      when: [
        { has: "list", not: true },
        { api: "FormattableString.Core", not: true },
      ],
    },
    { api: "SqlDataSource", kind: "sql", argument: "last" },
    // Helpers take a command's text after its kind, and Entity Framework after a type or an option.
    ...[0, 1].map((before) => ({
      api: "**.{Execute*,SqlQuery}",
      kind: "sql" as const,
      argument: before + 1,
      when: [{ argument: before, api: "{CommandType.Text,TransactionalBehavior.*}" }],
    })),
    // An interpolated string's values become bound parameters.
    { api: "**.FromSql", kind: "sql", when: [{ api: "FormattableString{,.Core}", not: true }] },
    // Any receiver will do when the text is plainly a query.
    ...[0, 1, 2].map((argument) => ({
      api: argument === 0 ? `${RUNS_QUERY} except **.SqlQuery` : RUNS_QUERY,
      kind: "sql" as const,
      argument,
      when: [{ argument, matches: SQL_TEXT }],
    })),
    {
      api: "**.Execute{,Async}",
      kind: "storage",
      argument: "any",
      deep: true,
      incidental: true,
      when: STORES_PASSWORD,
    },
    { api: `{${CONTEXT}.**.Add{,Async},IMongoCollection.InsertOne*}`, kind: "storage", deep: true },
    { api: FILTER, kind: "nosql" },
    { api: "IMongoCollection.{Find*,Delete*,Update*,CountDocuments*}", kind: "nosql", only: "built" },
    { api: "BsonDocument", kind: "nosql", argument: 1, when: [{ is: "$where" }] },
    { api: "BsonRegularExpression", kind: "regex" },
    {
      api: `{${CONTEXT}.**.{Add,AddAsync,Update,Attach,Entry,SetValues},**.CurrentValues.SetValues}`,
      kind: "model",
      only: "whole",
    },
  ],
  behaviours: [
    {
      api: `{{${COMMAND}{,.Parameters},${DRIVER}Connection}.*,{${CONTEXT},IQueryable,IMongoCollection}.**}`,
      does: "nothing",
    },
  ],
  checks: [
    {
      api: `{${DRIVER}Connection,**.Use{SqlServer,Npgsql,MySql,MySQL,Oracle}}`,
      rule: "hardcoded-secret",
      when: [{ has: "constant" }, { matches: String.raw`\b(password|pwd)\s*=\s*[^;\s]` }],
      secret: { argument: 0 },
    },
  ],
  examples: [
    actionExample(
      "plaintext-password",
      "string password, [FromServices] DbContext store",
      "store.Add(new User { Password = password });",
      "store.Add(new User { Password = BCrypt.HashPassword(password) });",
    ),
    actionExample(
      "sql-injection",
      "string name",
      `return Ok(db.Users.FromSqlRaw($"SELECT * FROM Users WHERE Name = '{name}'"));`,
      'return Ok(db.Users.FromSql($"SELECT * FROM Users WHERE Name = {name}"));',
    ),
    actionExample(
      "sql-injection",
      "string name, [FromServices] SqlConnection connection",
      `return Ok(await connection.QueryAsync<User>("SELECT * FROM Users WHERE Name = '" + name + "'"));`,
      'return Ok(await connection.QueryAsync<User>("SELECT * FROM Users WHERE Name = @name", new { name }));',
    ),
    actionExample(
      "nosql-injection",
      "string name, [FromServices] IMongoCollection<User> users",
      `return Ok(users.Find("{ name: '" + name + "' }").ToList());`,
      "return Ok(users.Find(user => user.Name == name).ToList());",
    ),
    {
      ...actionExample(
        "mass-assignment",
        "[FromBody] User user",
        "db.Users.Add(user);",
        "db.Users.Add(new User { Name = user.Name });",
      ),
      setup: "public class ShopContext : DbContext\n{\n    public DbSet<User> Users { get; set; }\n}",
    },
  ],
};
