import { assertRoutes } from "./assertRoutes";

const SPRING = `package shop;
import org.springframework.web.bind.annotation.*;
import org.springframework.http.HttpMethod;
import org.springframework.core.annotation.Order;
import org.springframework.security.access.prepost.PreAuthorize;`;
const security = (body: string, annotation = "") => ({
  "shop/Security.java": `${SPRING}
    import org.springframework.security.config.annotation.web.builders.HttpSecurity;
    import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
    import org.springframework.security.web.SecurityFilterChain;
    import org.springframework.security.web.util.matcher.AntPathRequestMatcher;
    ${annotation} class Security { ${body} }`,
});
const NOTES = {
  "shop/Notes.java": `${SPRING}
    @RestController @RequestMapping(Paths.API + "/notes")
    class Notes extends Base implements NotesApi {
      @GetMapping({"", "/all"}) public String list() { return ""; }
      @RequestMapping(path = "/{id:\\\\d+}", method = RequestMethod.PUT) public void save() {}
      public void remove(long id) {}
    }`,
  "shop/Paths.java": `package shop; class Paths { static final String API = "/api"; }`,
  "shop/Base.java": `${SPRING} abstract class Base { @GetMapping("/count") public int count() { return 0; } }`,
  "shop/NotesApi.java": `${SPRING} interface NotesApi { @DeleteMapping("/{id}") void remove(long id); }`,
};

describe("Java routes", () => {
  it("holds Spring's routes against the first chain and the first rule that match", () =>
    assertRoutes(
      {
        ...NOTES,
        ...security(`
          static final String[] OPEN = { "/api/notes/all" };
          @Order(2) SecurityFilterChain rest(HttpSecurity http) {
            http.csrf(csrf -> csrf.ignoringRequestMatchers("/api/**")).authorizeHttpRequests(rules -> rules
              .requestMatchers(OPEN).permitAll()
              .requestMatchers(HttpMethod.DELETE, "/api/notes/*").hasRole("ADMIN")
              .requestMatchers(new AntPathRequestMatcher("/api/notes", "GET")).permitAll()
              .anyRequest().authenticated());
            return http.build();
          }
          @Order(1) SecurityFilterChain counts(HttpSecurity http) {
            return http.securityMatcher("/api/*/count").authorizeHttpRequests(r -> r.anyRequest().hasAuthority("count")).build();
          }`),
      },
      `GET /api/notes public
       GET /api/notes/all public
       GET /api/notes/count privileged
       PUT /api/notes/{id} authenticated
       DELETE /api/notes/{id} privileged`,
    ));

  it("reads the older chained form, and does not guess at paths from settings", () =>
    assertRoutes(
      {
        ...NOTES,
        ...security(`
          void configure(HttpSecurity http) {
            http.authorizeRequests().antMatchers("/api/notes/all").permitAll()
              .antMatchers(HttpMethod.PUT).access("hasRole('EDITOR') or hasRole('ADMIN')")
              .antMatchers(HttpMethod.GET, settings.getOpen()).permitAll()
              .antMatchers("/api/**").authenticated().and().formLogin().loginPage("/api/notes/count").permitAll();
          }`),
      },
      `GET /api/notes unknown
       GET /api/notes/all public
       GET /api/notes/count public
       PUT /api/notes/{id} privileged
       DELETE /api/notes/{id} authenticated`,
    ));

  it("keeps one application's rules from another's routes", () => {
    const start =
      "import org.springframework.boot.autoconfigure.SpringBootApplication; @SpringBootApplication class Start {}";
    const rules = "void configure(HttpSecurity http) { http.authorizeRequests().anyRequest().authenticated(); }";
    const route = (name: string) =>
      `${SPRING} @RestController class ${name} { @GetMapping("/${name}") public void get() {} }`;
    return assertRoutes(
      {
        "desk/src/main/Start.java": start,
        "desk/src/main/Security.java": security(rules)["shop/Security.java"],
        "desk/src/main/Desk.java": route("Desk"),
        "site/src/main/Start.java": start,
        "site/src/main/Site.java": route("Site"),
      },
      `GET /Desk authenticated
       GET /Site public`,
    );
  });

  it("reads method security, also through an annotation of the project's", () =>
    assertRoutes(
      {
        ...security(
          `SecurityFilterChain all(HttpSecurity http) { return http.authorizeHttpRequests(r -> r.anyRequest().permitAll()).build(); }`,
          "@EnableMethodSecurity",
        ),
        "shop/ForStaff.java": `${SPRING} @PreAuthorize("hasRole('STAFF')") @interface ForStaff {}`,
        "shop/Orders.java": `${SPRING}
          @RestController @PreAuthorize("isAuthenticated()") class Orders {
            @GetMapping("/orders") public void list() {}
            @ForStaff @PostMapping("/orders") public void add() {}
            @PreAuthorize("permitAll()") @GetMapping("\${prices.path:/prices}") public void prices() {}
          }`,
      },
      `GET /orders authenticated
       POST /orders privileged
       GET /prices public`,
    ));

  it("puts an interceptor on the paths that it is registered for", () =>
    assertRoutes(
      {
        ...NOTES,
        "shop/Web.java": `package shop;
          import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
          import jakarta.servlet.http.*;
          class Web {
            public void addInterceptors(InterceptorRegistry registry) {
              registry.addInterceptor(new Gate()).addPathPatterns("/api/**").excludePathPatterns("/api/notes/all");
            }
          }
          class Gate {
            public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
              if (request.getRequestURI().endsWith("/count")) return true;
              if (request.getSession().getAttribute("user") == null) return false;
              return true;
            }
          }`,
      },
      `GET /api/notes authenticated
       GET /api/notes/all public
       GET /api/notes/count public
       PUT /api/notes/{id} authenticated
       DELETE /api/notes/{id} authenticated`,
    ));

  it("takes servlets, filters and constraints from web.xml", () => {
    const mapped = (kind: string, name: string, pattern: string) => `
      <${kind}><${kind}-name>${name}</${kind}-name><${kind}-class>shop.${name}</${kind}-class></${kind}>
      <${kind}-mapping><${kind}-name>${name}</${kind}-name><url-pattern>${pattern}</url-pattern></${kind}-mapping>`;
    const constraint = (pattern: string, demand: string) => `<security-constraint>
      <web-resource-collection><url-pattern>${pattern}</url-pattern></web-resource-collection>${demand}</security-constraint>`;
    return assertRoutes(
      {
        "WEB-INF/web.xml": `<web-app>
          ${mapped("servlet", "Users", "/admin/users")}${mapped("servlet", "Help", "/admin/help")}
          ${mapped("servlet", "Cart", "/my/cart")}${mapped("servlet", "Cart", "/my/open/cart")}${mapped("filter", "Gate", "/my/*")}
          ${constraint("/admin/*", "<auth-constraint><role-name>admin</role-name></auth-constraint>")}
          ${constraint("/admin/help", "")}</web-app>`,
        "shop/Users.java": `package shop;
          import jakarta.servlet.Filter;
          class Users { void doPost() {} }
          class Help { void doGet() {} }
          class Cart { void doGet() {} }
          class Gate implements Filter {
            public void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain) {
              boolean isOpen = matcher.match("/my/open/**", request.getRequestURI());
              if (isOpen || request.getSession().getAttribute("user") != null) chain.doFilter(request, response);
              else response.sendError(401);
            }
          }`,
      },
      `POST /admin/users privileged
       GET /admin/help public
       GET /my/cart authenticated
       GET /my/open/cart public`,
    );
  });

  it("lists JAX-RS resources, their sub-resources, and servlets", () =>
    assertRoutes(
      {
        "shop/Shop.java": `package shop;
          import jakarta.ws.rs.*;
          import jakarta.annotation.security.*;
          import jakarta.servlet.annotation.WebServlet;
          @ApplicationPath("rest") class Shop {}
          @Path("carts") @RolesAllowed("clerk") class Carts {
            @GET @PermitAll public void list() {}
            @DELETE @Path("{id}") public void remove() {}
            @Path("{id}/items") public Items items() { return new Items(); }
          }
          class Items { @POST @RolesAllowed("user") public void add() {} }
          @WebServlet(urlPatterns = "/export") class Export { protected void doGet() {} }`,
      },
      `GET /rest/carts public
       DELETE /rest/carts/{id} privileged
       POST /rest/carts/{id}/items authenticated
       GET /export public`,
    ));
});
