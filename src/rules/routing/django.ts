// Django's URL configuration and views, and those of the REST framework.
import type { Named } from "./controllers";

const AUTH = "django.contrib.auth";
const GENERIC = "django.views{,.generic}{,.base,.list,.detail,.edit,.dates}";

export const DJANGO = {
  imports: /^(django\.(urls|conf\.urls)|rest_framework(_nested|_extensions)?(\.routers|\.urlpatterns|$))/,
  pattern: { api: "django.{urls,urls.conf,conf.urls,conf.urls.defaults}.{path,re_path,url}" },
  include: { api: "django.{urls,urls.conf,conf.urls,conf.urls.defaults}.include" },
  /** These give the patterns that they are given. */
  collects: { api: "~{i18n_patterns,format_suffix_patterns,patterns}" },
  router: { api: "rest_framework*.routers.*Router" },
  adminSite: { api: "django.contrib.admin.{site,AdminSite}.urls" },
  /** These decorators are read for the route's methods and permissions, or check nothing. */
  describesView: /^(api_view|action|(detail|list)_route|\w+_classes|require_(http_methods|GET|POST|safe))$/,
  limitsMethods: { api: "django.views.decorators.http.require_{http_methods,GET,POST,safe}" },
  requiresLoginEverywhere: `${AUTH}.middleware.LoginRequiredMiddleware`,
  needsNoLogin: { api: `{${AUTH}.decorators.login_not_required,${AUTH}.views.{Login,PasswordReset*}View}` },
  /** These bases check nothing. */
  plainBase: {
    api: `{django.views.**,django.contrib.{messages,auth.views}.**,rest_framework.**,django_filters.**,django_tables2.**,object,abc.ABC,typing.Generic}`,
  },
};

export const DJANGO_MIXINS: (Named & { checks: "identity" | "role" | "test" })[] = [
  { api: `{${AUTH}.mixins,braces.views}.LoginRequiredMixin`, checks: "identity" },
  { api: `${AUTH}.views.PasswordChange*View`, checks: "identity" },
  { api: `{${AUTH}.mixins,braces.views,guardian.mixins,rules.contrib.views}.PermissionRequiredMixin`, checks: "role" },
  { api: "braces.views.{Staffuser,Superuser,Group}RequiredMixin", checks: "role" },
  { api: `{${AUTH}.mixins,braces.views}.UserPassesTestMixin`, checks: "test" },
];

/** The methods that a view gets from its base. Those of the REST framework's mixins are the actions of a view set. */
export const INHERITED_HANDLERS: (Named & { has: string[] })[] = [
  { api: `${GENERIC}.{Template,List,Detail,Redirect,*Archive*}View`, has: ["get"] },
  { api: `{${GENERIC}.{Form,Create,Update,Delete}View,${AUTH}.views.*View}`, has: ["get", "post"] },
  { api: "rest_framework.generics.{List*,Retrieve*}APIView", has: ["get"] },
  { api: "rest_framework.generics.*CreateAPIView", has: ["post"] },
  { api: "rest_framework.generics.*Update*APIView", has: ["put", "patch"] },
  { api: "rest_framework.generics.*DestroyAPIView", has: ["delete"] },
  { api: "rest_framework.{mixins.ListModelMixin,viewsets.{,ReadOnly}ModelViewSet}", has: ["list"] },
  { api: "rest_framework.{mixins.RetrieveModelMixin,viewsets.{,ReadOnly}ModelViewSet}", has: ["retrieve"] },
  { api: "rest_framework.{mixins.CreateModelMixin,viewsets.ModelViewSet}", has: ["create"] },
  { api: "rest_framework.{mixins.UpdateModelMixin,viewsets.ModelViewSet}", has: ["update", "partial_update"] },
  { api: "rest_framework.{mixins.DestroyModelMixin,viewsets.ModelViewSet}", has: ["destroy"] },
];

export const REST_FRAMEWORK = {
  view: { api: "rest_framework.{views,generics,viewsets}.*" },
  functionView: { api: "rest_framework.decorators.api_view" },
  permissionsOfFunction: { api: "rest_framework.decorators.permission_classes" },
  action: { api: "rest_framework.decorators.{action,detail_route,list_route}" },
  basePermission: { api: "rest_framework.permissions.{BasePermission,SAFE_METHODS}" },
  routes: [
    { action: "list", method: "GET", isDetail: false },
    { action: "create", method: "POST", isDetail: false },
    { action: "retrieve", method: "GET", isDetail: true },
    { action: "update", method: "PUT", isDetail: true },
    { action: "partial_update", method: "PATCH", isDetail: true },
    { action: "destroy", method: "DELETE", isDetail: true },
  ],
};

export type Demand = "open" | "identity" | "role";

export const PERMISSIONS: (Named & { toRead: Demand; toWrite: Demand })[] = [
  { api: "rest_framework.permissions.AllowAny", toRead: "open", toWrite: "open" },
  { api: "rest_framework.permissions.IsAuthenticated", toRead: "identity", toWrite: "identity" },
  { api: "rest_framework.permissions.IsAuthenticatedOrReadOnly", toRead: "open", toWrite: "identity" },
  { api: "rest_framework.permissions.IsAdminUser", toRead: "role", toWrite: "role" },
  { api: "rest_framework.permissions.Django{Model,Object}Permissions", toRead: "identity", toWrite: "role" },
  { api: "rest_framework.permissions.DjangoModelPermissionsOrAnonReadOnly", toRead: "open", toWrite: "role" },
];

export const DJANGO_NAMES = { python: [DJANGO, DJANGO_MIXINS, INHERITED_HANDLERS, REST_FRAMEWORK, PERMISSIONS] };
