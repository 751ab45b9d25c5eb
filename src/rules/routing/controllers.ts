// Frameworks whose routes are annotations on the methods of classes.
import { CONVENTIONS } from "./phpApplications";

export interface Named {
  api: string;
}

/** An annotation that gives paths, methods or both. A path is its first argument, or one of the named ones. */
export interface Mapping extends Named {
  /** `named` takes it from the annotation's name, as in `GetMapping`. */
  method?: string;
  /** The argument that lists methods. */
  methodsIn?: string;
  /** It is a field of a GraphQL type of this name, or of the annotation's own. */
  field?: string;
}

export interface ControllerStyle {
  /** Any of these makes a class a controller. */
  marks: Named;
  bases?: Named;
  className?: RegExp;
  /** On the class. */
  prefix: Named;
  mappings: Mapping[];
}

/** An annotation that says who may call. */
export interface AccessMark extends Named {
  /** `roles` takes their names, and `expression` a text in the framework's language for access rules. */
  says: "open" | "identity" | "roles" | "expression";
  /** It does nothing unless some class has this annotation. */
  needs?: Named;
}

export const PATH_ARGUMENTS = ["value", "path", "template", "Template", "urlPatterns"];

const SPRING_WEB = "org.springframework.web.bind.annotation";
const SPRING_GRAPHQL = "org.springframework.graphql.data.method.annotation";
const SPRING_SECURITY = "org.springframework.security";
const METHOD_SECURITY = { api: `${SPRING_SECURITY}.config.annotation.method.configuration.Enable*MethodSecurity` };
const JAX_RS = "{javax,jakarta}.ws.rs";

export const SPRING_MVC: ControllerStyle = {
  marks: { api: `{${SPRING_WEB}.{RestController,RequestMapping},org.springframework.stereotype.Controller}` },
  prefix: { api: `${SPRING_WEB}.RequestMapping` },
  mappings: [
    { api: `${SPRING_WEB}.RequestMapping`, methodsIn: "method" },
    { api: `${SPRING_WEB}.{Get,Post,Put,Patch,Delete}Mapping`, method: "named" },
    { api: `${SPRING_GRAPHQL}.{Query,Mutation,Subscription}Mapping`, field: "named" },
  ],
};

export const JAX_RS_RESOURCES: ControllerStyle = {
  marks: { api: `${JAX_RS}.Path` },
  prefix: { api: `${JAX_RS}.Path` },
  mappings: [{ api: `${JAX_RS}.Path` }, { api: `${JAX_RS}.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}`, method: "named" }],
};

export const JAVA_WEB = {
  applicationPath: { api: `${JAX_RS}.ApplicationPath` },
  requestFilter: { api: `${JAX_RS}.container.ContainerRequestFilter` },
  nameBinding: { api: `${JAX_RS}.NameBinding` },
  servlet: { api: "{javax,jakarta}.servlet.annotation.WebServlet" },
  filterMark: { api: "{{javax,jakarta}.servlet.annotation.WebFilter,org.springframework.stereotype.Component}" },
  filter: { api: "{{javax,jakarta}.servlet.{Filter,http.HttpFilter},org.springframework.web.filter.*}" },
  /** On a parameter, which then only a known caller can fill. */
  principal: { api: "io.dropwizard.auth.Auth" },
  /** These decide by configuration that is not read. */
  otherSecurity: /^(org\.apache\.shiro|cn\.dev33\.satoken|org\.pac4j|org\.keycloak\.adapters|io\.quarkus\.security)\./,
  delegatingFilter: /\.(DelegatingFilterProxy|\w*ShiroFilter)$/,
};

export const JAVA_ACCESS: AccessMark[] = [
  { api: `${SPRING_SECURITY}.access.prepost.{Pre,Post}Authorize`, says: "expression", needs: METHOD_SECURITY },
  { api: `${SPRING_SECURITY}.access.annotation.Secured`, says: "roles", needs: METHOD_SECURITY },
  { api: "{javax,jakarta}.annotation.security.{RolesAllowed,DenyAll}", says: "roles" },
  { api: "{javax,jakarta}.annotation.security.PermitAll", says: "open" },
  { api: "io.quarkus.security.Authenticated", says: "identity" },
  { api: "io.quarkus.security.PermissionsAllowed", says: "roles" },
  { api: "org.apache.shiro.authz.annotation.Requires{Authentication,User}", says: "identity" },
  { api: "org.apache.shiro.authz.annotation.Requires{Roles,Permissions}", says: "roles" },
  { api: "cn.dev33.satoken.annotation.SaCheckLogin", says: "identity" },
  { api: "cn.dev33.satoken.annotation.SaCheck{Role,Permission}", says: "roles" },
  { api: "cn.dev33.satoken.annotation.SaIgnore", says: "open" },
];

export const ASP_NET_CONTROLLERS: ControllerStyle = {
  marks: { api: "~{ApiController,Controller}" },
  bases: { api: "{Controller,ControllerBase,ApiController,ODataController}" },
  className: /.Controller$/,
  prefix: { api: "~{Route,RoutePrefix}" },
  mappings: [{ api: "~Route" }, { api: "~Http{Get,Post,Put,Patch,Delete,Head,Options}", method: "named" }],
};

const NEST = "@nestjs/common";

export const NEST_CONTROLLERS: ControllerStyle = {
  marks: { api: `{${NEST}.Controller,@nestjs/graphql.Resolver}` },
  prefix: { api: `${NEST}.Controller` },
  mappings: [
    { api: `${NEST}.{Get,Post,Put,Patch,Delete,Head,Options}`, method: "named" },
    { api: `${NEST}.All`, method: "ANY" },
    { api: `${NEST}.Sse`, method: "GET" },
    { api: "@nestjs/graphql.{Query,Mutation,Subscription}", field: "named" },
  ],
};

export const NEST_NAMES = {
  guards: { api: `${NEST}.UseGuards` },
  metadata: { api: `${NEST}.SetMetadata` },
  ownKey: { api: "@nestjs/core.Reflector.createDecorator" },
  version: { api: `${NEST}.Version` },
  module: { api: `${NEST}.Module` },
  globalGuard: { api: "@nestjs/core.APP_GUARD" },
  passport: { api: "@nestjs/passport.AuthGuard" },
  harmlessGuard: { api: "@nestjs/throttler.ThrottlerGuard" },
  anyMethod: { api: `${NEST}.RequestMethod.{GET,POST,PUT,PATCH,DELETE,ALL}` },
  versioning: { api: `${NEST}.VersioningType.{URI,HEADER,MEDIA_TYPE,CUSTOM}` },
};

const SYMFONY_ROUTE =
  "{Symfony.Component.Routing.{Annotation,Attribute},Sensio.Bundle.FrameworkExtraBundle.Configuration}.Route";
const FOS_REST = "FOS.RestBundle.Controller.Annotations";
const SYMFONY_SECURITY = "{Symfony.Component.Security.Http.Attribute,Sensio.Bundle.FrameworkExtraBundle.Configuration}";

export const SYMFONY_CONTROLLERS: ControllerStyle = {
  marks: { api: SYMFONY_ROUTE },
  prefix: { api: `{${SYMFONY_ROUTE},${FOS_REST}.Route}` },
  mappings: [
    { api: `{${SYMFONY_ROUTE},${FOS_REST}.Route}`, methodsIn: "methods" },
    { api: `${FOS_REST}.{Get,Post,Put,Patch,Delete}`, method: "named" },
  ],
};

export const SYMFONY_ACCESS: AccessMark[] = [
  { api: `${SYMFONY_SECURITY}.IsGranted`, says: "roles" },
  { api: `${SYMFONY_SECURITY}.Security`, says: "expression" },
];

export const CONTROLLERS = {
  java: [
    SPRING_MVC,
    JAX_RS_RESOURCES,
    JAVA_WEB,
    JAVA_ACCESS,
    { api: "org.springframework.**.{RequestMethod,HttpMethod}.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}" },
  ],
  csharp: [ASP_NET_CONTROLLERS, { api: "{AuthorizeAttribute,PageModel,Hub}" }],
  go: { api: "**.Unimplemented*{Server,Handler}" },
  javascript: [NEST_CONTROLLERS, NEST_NAMES],
  php: [SYMFONY_CONTROLLERS, SYMFONY_ACCESS, CONVENTIONS],
};
