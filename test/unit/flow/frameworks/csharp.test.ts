import { checkFiles } from "../project";

describe("ASP.NET Core applications", () => {
  it("knows minimal APIs and Entity Framework Core", () =>
    checkFiles({
      "Program.cs": `
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
var api = app.MapGroup("/api");
api.MapGet("/p", async (string q, ShopDb db) => await db.Products.FromSqlRaw("SELECT * FROM P WHERE N = '" + q + "'").ToListAsync()); // ! sql-injection
api.MapGet("/p2", async (string q, ShopDb db) => await db.Products.FromSqlInterpolated($"SELECT * FROM P WHERE N = {q}").ToListAsync());
api.MapGet("/p3", async (string q, ShopDb db) => await db.Database.SqlQuery<int>($"SELECT Id FROM P WHERE N = {q}").ToListAsync());
api.MapGet("/p4", async (string q, ShopDb db) => await db.Database.ExecuteSqlAsync($"DELETE FROM P WHERE N = {q}"));
api.MapGet("/h", (string n) => Results.Content($"<h1>{n}</h1>", "text/html")); // ! xss
api.MapGet("/t", (string n) => $"<h1>{n}</h1>");
api.MapGet("/f", (string n) => Results.File(Path.Combine("/srv", n))); // ! path-traversal
api.MapPost("/hook", async (Hook hook, IHttpClientFactory f) => await f.CreateClient().GetAsync(hook.Url)); // ! ssrf
api.MapPost("/run", Endpoints.Run);
api.MapGet("/c", async ctx => await ctx.Response.WriteAsync("<p>" + ctx.Request.Query["a"])); // ! xss
api.MapGet("/cfg", (IConfiguration config, IWebHostEnvironment env) => File.ReadAllText(Path.Combine(env.ContentRootPath, config["file"])));
api.MapGet("/me", (ClaimsPrincipal user, Catalog catalog) => File.ReadAllText(catalog.Folder));
app.Run();
record Hook(string Url);`,
      "Endpoints.cs": `
public class Catalog { public string Folder { get; set; } }
public static class Endpoints {
  public static IResult Run([FromBody] Job job) {
    var ok = new ProcessStartInfo("convert");
    ok.ArgumentList.Add(job.Line);
    return TypedResults.Ok();
  }
}
public class Job { public string Line { get; set; } }`,
      "Data/ShopDb.cs": `
public class ShopDb : DbContext { public DbSet<Product> Products => Set<Product>(); }
public class Product { public int Id { get; set; } public string Name { get; set; } }`,
    }));

  it("follows a controller through a service to Dapper", () =>
    checkFiles({
      "Data/ShopDb.cs": `
public class ShopDb : DbContext { public DbSet<Product> Products => Set<Product>(); }
public class Product { public int Id { get; set; } public string Name { get; set; } }`,
      "Data/IProductRepository.cs": `
public interface IProductRepository { Task<IEnumerable<Product>> Search(SearchQuery query); }`,
      "Data/SqlProducts.cs": `
namespace Shop.Data;
public class SqlProducts : IProductRepository {
  private readonly IDbConnectionFactory _factory;
  private static readonly HashSet<string> Columns = new() { "Name", "Price" };
  public SqlProducts(IDbConnectionFactory factory) { _factory = factory; }
  public async Task<IEnumerable<Product>> Search(SearchQuery query) {
    using var connection = _factory.Create();
    var sql = new StringBuilder("SELECT * FROM Products WHERE 1=1");
    var args = new DynamicParameters();
    if (!string.IsNullOrEmpty(query.Term)) { sql.Append(" AND Name LIKE @t"); args.Add("t", $"%{query.Term}%"); }
    await connection.QueryAsync<Product>(sql.ToString() + $" LIMIT {query.Size} -- {query.Kind}", args);
    var column = Columns.Contains(query.Sort) ? query.Sort : "Name";
    await connection.QueryAsync<Product>($"SELECT * FROM Products ORDER BY {column}");
    var mapped = query.Sort switch { "n" => "Name", _ => "Id" };
    await connection.QueryAsync<Product>($"SELECT * FROM Products ORDER BY {mapped}");
    using var command = connection.CreateCommand();
    command.CommandText = "SELECT * FROM P WHERE N = @n";
    command.Parameters.AddWithValue("@n", query.Term);
    sql.Append($" ORDER BY {query.Sort}");
    return await connection.QueryAsync<Product>(sql.ToString(), args); // ! sql-injection
  }
}`,
      "Models/SearchQuery.cs": `
public enum Kind { A, B }
public class SearchQuery { public string? Term { get; set; } public string Sort { get; set; } = "Name"; public int Size { get; set; } public Kind Kind { get; set; } }`,
      "Services/ProductService.cs": `
public interface IProductService { Task<IEnumerable<Product>> Find(SearchQuery q); }
public class ProductService(IProductRepository repository) : IProductService { public Task<IEnumerable<Product>> Find(SearchQuery q) => repository.Search(q); }`,
      "Controllers/ProductsController.cs": `
[ApiController, Route("api/[controller]")]
public class ProductsController(IProductService products, IWebHostEnvironment env, ShopDb db, ILogger<ProductsController> log, IMediator mediator, HttpClient http) : ControllerBase {
  [HttpGet] public async Task<ActionResult<IEnumerable<Product>>> List([FromQuery] SearchQuery q) => Ok(await products.Find(q));
  [HttpPost("up")] public async Task<IActionResult> Up(IFormFile file) {
    using var a = new FileStream(Path.Combine(env.WebRootPath, file.FileName), FileMode.Create); // ! path-traversal unrestricted-upload
    using var b = System.IO.File.Create(Path.Combine(env.WebRootPath, Path.GetFileName(file.FileName))); // ! unrestricted-upload
    using var c = System.IO.File.Create(Path.Combine(env.WebRootPath, Path.GetRandomFileName()));
    using var reader = new StreamReader(file.OpenReadStream());
    return File(file.OpenReadStream(), file.ContentType, file.FileName);
  }
  [HttpGet("d")] public async Task<IActionResult> D(string name, Guid id) {
    await db.Products.Where(p => p.Name.Contains(name)).ToListAsync();
    await db.Database.ExecuteSqlRawAsync("DELETE FROM P WHERE N = {0}", name);
    await db.Database.ExecuteSqlRawAsync(string.Format("DELETE FROM P WHERE N = '{0}'", name)); // ! sql-injection
    await http.GetFromJsonAsync<Product>($"api/items/{name}");
    await http.GetFromJsonAsync<Product>(name); // ! ssrf
    return File(Encoding.UTF8.GetBytes("a," + name), "text/csv");
  }
  [HttpGet("s")] public string S(string name) => "Hello " + name;
  [HttpPost("m")] public async Task<IActionResult> M(PurgeCommand command) => Ok(await mediator.Send(command));
  [HttpGet("r")] public IActionResult R(string returnUrl) { if (Url.IsLocalUrl(returnUrl)) return Redirect(returnUrl); return LocalRedirect(returnUrl); }
}`,
    }));

  it("knows Razor Pages", () =>
    checkFiles({
      "Pages/Report.cshtml.cs": `
public class ReportModel : PageModel {
  [BindProperty(SupportsGet = true)] public string Name { get; set; }
  public IActionResult OnGet() => Content(System.IO.File.ReadAllText("r/" + Name)); // ! path-traversal
}`,
      "Pages/Report.cshtml": `
@* @Html.Raw(Model.Old) *@
<p>@Model.Name</p>
<p>@Html.Raw(Model.Name)</p> // ! template-escaping-off
<script>var x = @Html.Raw(Json.Serialize(Model));</script>`,
    }));

  it("follows `with`, a list of arguments and a query of Entity Framework 6", () =>
    checkFiles({
      "A.cs": `
record Job(string Line, string Label);
public class AController { public void A(string p) {
  var j = new Job("a", "b") with { Line = p };
  File.Delete(j.Line); // ! path-traversal
  File.Delete(j.Label);
  db.Database.SqlQuery<int>($"SELECT Id FROM P WHERE N = {p}"); // ! sql-injection
  Process.Start(new ProcessStartInfo("bash") { ArgumentList = { "-c", p } }); // ! command-injection
  if (p.IndexOf("..") >= 0) return;
  File.Delete(p);
} }`,
    }));
});
