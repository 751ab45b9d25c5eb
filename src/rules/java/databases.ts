import type { Framework } from "../framework";
import { servletExample } from "./example";

export const databases: Framework = {
  name: "JDBC, JPA, Hibernate and MongoDB",
  sinks: [
    {
      api: "{java,javax}.sql.**.{execute,executeQuery,executeUpdate,executeLargeUpdate,addBatch,prepareStatement,prepareCall}",
      kind: "sql",
    },
    { api: "org.springframework.jdbc.**.{execute,query*,update,batchUpdate,sql}", kind: "sql" },
    {
      api: "**.{createQuery,createNativeQuery,createSQLQuery,sqlRestriction}",
      kind: "sql",
      when: [{ has: "guessed", not: true }],
    },
    {
      api: "{org.bson.Document.parse,com.mongodb.BasicDBObject.parse,org.springframework.data.mongodb.**.BasicQuery,**.Filters.where}",
      kind: "nosql",
    },
  ],
  behaviours: [{ api: "{{java,javax}.sql.**.*,**.setParameter}", does: "nothing" }],
  checks: [
    {
      api: "java.sql.DriverManager.getConnection",
      rule: "hardcoded-secret",
      when: [{ argument: 2, has: "constant" }],
      secret: { argument: 2 },
    },
  ],
  examples: [
    servletExample(
      "sql-injection",
      ["java.sql.*"],
      'connection.createStatement().executeQuery("SELECT * FROM users WHERE id = " + request.getParameter("id"));',
      'PreparedStatement query = connection.prepareStatement("SELECT * FROM users WHERE id = ?");\nquery.setString(1, request.getParameter("id"));\nquery.executeQuery();',
    ),
  ],
};
