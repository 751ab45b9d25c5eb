import assert from "node:assert/strict";
import { checkFiles, scanFiles } from "../project";

describe("WebFlux", () => {
  it("follows a body through a chain of operators, and keeps fields and types", () =>
    checkFiles({
      "Notes.java": `import java.nio.file.*;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.*;
import org.springframework.web.util.UriComponentsBuilder;
import reactor.core.publisher.Mono;

class Notes {
  record Order(Path file, String mirror) {}
  WebClient client;

  RouterFunction<ServerResponse> routes() {
    return RouterFunctions.route().POST("/notes", call -> call.bodyToMono(String.class)
        .flatMap(name -> Mono.just(new Order(Path.of("notes").resolve(name), "https://example.com")))
        .switchIfEmpty(Mono.error(new IllegalStateException()))
        .doOnNext(order -> client.get().uri(order.mirror()))
        .flatMap(order -> Mono.fromCallable(() -> order))
        .doOnNext(order -> client.get().uri(order.mirror()))
        .map(order -> Files.readString(order.file())) // ! path-traversal
        .then(ServerResponse.ok().build())).build();
  }

  void fetch(ServerRequest call) {
    client.get().uri(UriComponentsBuilder.fromUriString(base()).path(call.pathVariable("page")).build().toUri());
    client.get().uri(UriComponentsBuilder.fromUriString(call.pathVariable("to")).build().toUri()); // ! ssrf
  }
}`,
    }));
});

describe("MyBatis", () => {
  const files = (statements: string) => ({
    "shop/Filter.java": "package shop;\npublic class Filter { String sort; int limit; }",
    "shop/Crates.java": `package shop;
import org.apache.ibatis.annotations.Param;
public interface Crates {
  void named(@Param("label") String text, @Param("table") String table);
  void filtered(Filter filter);
  void among(java.util.List<String> codes);
}`,
    "shop/Pages.java": `package shop;
import org.springframework.web.bind.annotation.*;
class Pages {
  Crates crates;
  @GetMapping("/crates")
  void list(@RequestParam String label, Filter filter, @RequestParam java.util.List<String> codes) {
    crates.named(label, "crate");
    crates.filtered(filter);
    crates.among(codes);
  }
}`,
    "resources/Crates.xml": `<?xml version="1.0"?>\n<mapper namespace="shop.Crates">\n${statements}\n</mapper>`,
  });
  const linesFound = async (statements: string) => (await scanFiles(files(statements))).found;

  it("reports a paste of input where the mapper file has it", async () => {
    const statement = `<select id="named">
  SELECT * FROM \${table} WHERE town = #{label}
  <!-- AND label = '\${label}' -->
  <if test="label != null"><![CDATA[ AND label < '\${label}' ]]></if>
</select>`;
    assert.deepEqual(await linesFound(statement), ["resources/Crates.xml:6 sql-injection"]);
  });

  it("follows fragments, loops and the fields of a lone parameter", async () => {
    const statements = `<sql id="order">ORDER BY \${alias}.town,
  \${sort}
  LIMIT \${limit}</sql>
<select id="filtered">SELECT * FROM crate c
  <include refid="order"><property name="alias" value="c"/></include></select>
<delete id="among">DELETE FROM crate WHERE code IN
  <foreach collection="list" item="code">\${code}</foreach></delete>`;
    assert.deepEqual(await linesFound(statements), [
      "resources/Crates.xml:4 sql-injection",
      "resources/Crates.xml:9 sql-injection",
    ]);
  });
});
