import { assertRoutes } from "./assertRoutes";

const settings = (more = "") => ({ "site/settings.py": `ROOT_URLCONF = "site.urls"\n${more}` });

describe("Django routes", () => {
  it("follows includes and sums of lists, with decorators and mixins", () =>
    assertRoutes(
      {
        ...settings(),
        "site/urls.py": `
from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path
from django.views.generic import TemplateView
from notes import views
urlpatterns = [path("admin/", admin.site.urls), path("notes/", include("notes.urls"))]
urlpatterns += [re_path(r"^list/(?:page-(?P<n>\\d+)/)?$", views.archive), re_path(r"^old/(?P<year>\\d{4})/?$", login_required(views.archive))]
for page in ["terms", "help"]:
    urlpatterns.append(path(f"about/{page}", TemplateView.as_view()))
`,
        "notes/urls.py": `
from django.urls import include, path
from . import views
one = [path("", views.Detail.as_view()), path("remove", views.remove), path("share", views.Share.as_view())]
urlpatterns = [path("<int:pk>/", include(one))] + [path("", views.archive)]
`,
        "notes/views.py": `
from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.mixins import LoginRequiredMixin
from django.utils.decorators import method_decorator
from django.views import View, generic
from django.views.decorators.http import require_POST
def archive(request): pass
@require_POST
@permission_required("notes.delete_note")
def remove(request, pk): pass
class Detail(LoginRequiredMixin, generic.DetailView): pass
@method_decorator(login_required, name="post")
class Share(View):
    def get(self, request): pass
    def post(self, request): pass
`,
      },
      `ANY /admin/* privileged
       ANY /notes public
       GET /notes/{pk} authenticated
       POST /notes/{pk}/remove privileged
       GET /notes/{pk}/share public
       POST /notes/{pk}/share authenticated
       ANY /list/page-{n} public
       ANY /old/{year} authenticated
       GET /about/terms public
       GET /about/help public`,
    ));

  it("lists a router's view sets, with the permissions that each action has", () =>
    assertRoutes(
      {
        ...settings(`REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}`),
        "site/urls.py": `
from django.urls import include, path
from rest_framework import routers
from . import api
router = routers.DefaultRouter()
router.register(r"tags", api.Tags)
router.register("users", api.Users)
urlpatterns = [path("api/", include(router.urls)), path("ping", api.ping), path("news", api.News.as_view())]
`,
        "site/api.py": `
from rest_framework import generics, mixins, permissions, viewsets
from rest_framework.decorators import action, api_view, permission_classes
class Tags(viewsets.ReadOnlyModelViewSet):
    lookup_field = "slug"
    @action(detail=True, methods=["post"], url_path="merge-into", permission_classes=[permissions.IsAdminUser])
    def merge(self, request, slug): pass
class Users(mixins.CreateModelMixin, mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    def get_permissions(self):
        if self.action in ("create",):
            return [permissions.AllowAny()]
        if self.action == "destroy":
            self.permission_classes = [permissions.IsAdminUser]
        return super().get_permissions()
class StaffWrites(permissions.BasePermission):
    def has_permission(self, request, view):
        return request.method in permissions.SAFE_METHODS or request.user.is_staff
class News(generics.ListCreateAPIView):
    permission_classes = [StaffWrites]
@api_view(["GET"])
@permission_classes([])
def ping(request): pass
`,
      },
      `GET /api/tags authenticated
       GET /api/tags/{slug} authenticated
       POST /api/tags/{slug}/merge-into privileged
       GET /api/users authenticated
       POST /api/users public
       DELETE /api/users/{pk} privileged
       GET /news public
       POST /news privileged
       GET /ping public`,
    ));

  it("ends where patterns include themselves", () =>
    assertRoutes(
      {
        ...settings(),
        "site/urls.py": `from django.urls import include, path
def view(request): pass
urlpatterns = [path("a", view), path("b/", include("site.urls")), path("c/", include("site.urls"))]`,
      },
      "ANY /a public",
    ));

  it("keeps every pattern of a long list", () => {
    const numbers = Array.from({ length: 200 }, (_, number) => number);
    const patterns = numbers.map((number) => `path("p${number}", view)`).join(", ");
    return assertRoutes(
      { "urls.py": `from django.urls import path\ndef view(request): pass\nurlpatterns = [${patterns}]` },
      numbers.map((number) => `ANY /p${number} public`).join("\n"),
    );
  });
});
