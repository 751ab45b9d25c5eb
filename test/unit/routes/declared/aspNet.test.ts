import { assertRoutes } from "./assertRoutes";

describe("ASP.NET routes", () => {
  it("joins attributes, and looks policies up", () =>
    assertRoutes(
      {
        "Base.cs": `[ApiController] [Route("api/[controller]")] [Authorize] public abstract class Base : ControllerBase {}`,
        "NotesController.cs": `public class NotesController : Base {
          [HttpGet] [AllowAnonymous] public void List() {}
          [HttpGet("{id:int}")] [Authorize(Policies.Member)] public void Get(int id) {}
          [HttpPut] [Route("{id}/text")] [Authorize(Policy = "Edit")] public void Save(int id) {}
          [HttpDelete("/purge")] [Authorize(Roles = "Admin")] public void Purge() {}
          [HttpPost("[action]")] [Clerk] public void ImportAsync() {}
          [NonAction] public void Help() {}
          private void Other() {}
        }
        public class ClerkAttribute : AuthorizeAttribute {}`,
        "Program.cs": `builder.Services.AddAuthorization(options => {
            options.AddPolicy(Policies.Member, policy => policy.RequireAuthenticatedUser());
            options.AddPolicy("Edit", policy => policy.RequireClaim("scope", "edit"));
          });
          static class Policies { public const string Member = "Member"; }`,
      },
      `GET /api/Notes public
       GET /api/Notes/{id} authenticated
       PUT /api/Notes/{id}/text privileged
       DELETE /purge privileged
       POST /api/Notes/Import privileged`,
    ));

  it("follows conventions, the fallback policy, pages and hubs", () =>
    assertRoutes(
      {
        "Program.cs": `builder.Services.AddAuthorization(options => {
            options.FallbackPolicy = new AuthorizationPolicyBuilder().RequireAuthenticatedUser().Build();
          });
          builder.Services.AddRazorPages(options => options.Conventions.AllowAnonymousToFolder("/Help"));
          app.MapControllerRoute(name: "default", pattern: "shop/{controller=Home}/{action=Index}/{id?}");
          app.MapHub<Chat>("/chat");
          app.MapGet("/time", () => "noon");`,
        "HomeController.cs": `public class HomeController : Controller {
          [AllowAnonymous] public void Index() {}
          [HttpPost] public void Edit(int id) {}
        }
        public class TapeController { public void Rewind() {} }`,
        "Pages/Help/Index.cshtml.cs": "public class HelpModel : PageModel { public void OnGet() {} }",
        "Pages/Cart.cshtml.cs": "public class CartModel : PageModel { public void OnPostClearAsync() {} }",
        "Chat.cs": `public class Chat : Hub { [Authorize(Roles = "Host")] public void Mute() {} }`,
      },
      `ANY /shop/Home/Index public
       POST /shop/Home/Edit/{id} authenticated
       GET /time authenticated
       GET /Help public
       POST /Cart#Clear authenticated
       ANY /chat#Mute privileged`,
    ));

  it("runs the filters that are added for all controllers", () =>
    assertRoutes(
      {
        "Startup.cs": `class Startup { void ConfigureServices(IServiceCollection services) {
          services.AddControllers(options => options.Filters.Add(new AuthorizeFilter()));
        } }`,
        "NotesController.cs": `[Route("notes")] public class NotesController : ControllerBase { [HttpGet] public void List() {} }`,
      },
      "GET /notes authenticated",
    ));
});
