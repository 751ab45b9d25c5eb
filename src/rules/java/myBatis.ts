import type { Framework } from "../framework";
import { MAPPED_STATEMENT } from "../mappedStatement";

const withMapper = (value: string): string => `interface Users {
  @Select("SELECT * FROM users WHERE name = ${value}")
  User named(@Param("name") String name);
}

class Search {
  Users users;

  @GetMapping("/users")
  User find(@RequestParam String name) {
    return users.named(name);
  }
}`;

export const myBatis: Framework = {
  name: "MyBatis",
  sinks: [
    { api: MAPPED_STATEMENT, kind: "sql" },
    { api: "com.baomidou.mybatisplus.**.{last,apply,having,exists,notExists,setSql}", kind: "sql", incidental: true },
    { api: "com.baomidou.mybatisplus.**.{inSql,notInSql}", kind: "sql", argument: "last", incidental: true },
  ],
  examples: [
    {
      rule: "sql-injection",
      setup: "import org.apache.ibatis.annotations.*;\nimport org.springframework.web.bind.annotation.*;",
      vulnerable: withMapper("'${name}'"),
      safe: withMapper("#{name}"),
    },
  ],
};
