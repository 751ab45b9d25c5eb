import { check } from "./check";

const inFile = (code: string) => check("App.cs", code);
const inMethod = (code: string) => inFile(`class App { void Run() {${code}\n} }`);

describe("data flow in C#", () => {
  it("follows properties, initialisers, records and primary constructors", () =>
    inFile(`
record Job(string Line, string Label);
class Shell(string line) {
  readonly string full = "run " + line;
  public string Full => full;
  public string Note { get; set; }
}
class App {
  void Run() {
    var job = new Job(source(), "fixed");
    sink(job.Line); // !
    sink(job.Label);
    sink(new Shell(source()).Full); // !
    Shell other = new("fixed") { Note = source() };
    sink(other.Note); // !
    sink(other.Full);
  }
}`));

  it("follows out and ref parameters, tuples and local functions", () =>
    inMethod(`
    Fill(out var filled);
    sink(filled); // !
    var (clean, dirty) = Pair(source());
    sink(clean);
    sink(dirty); // !
    var table = new Dictionary<string, string> { { "a", source() }, { "b", "fixed" } };
    if (table.TryGetValue("a", out var a)) sink(a); // !
    if (table.TryGetValue("b", out var b)) sink(b);
    void Fill(out string text) => text = source();
    (string, string) Pair(string text) => ("fixed", text);`));

  it("builds text by interpolation, builders, formats and LINQ", () =>
    inMethod(`
    using var text = new StringBuilder();
    text.Append("ls ").AppendFormat("{0}", source());
    sink(text.ToString()); // !
    sink($@"ls {source()?.Trim()}"); // !
    sink(string.Format("ls {0}", source())); // !
    var names = new List<string> { source() };
    sink(string.Join(" ", names.Select(name => "-" + name))); // !
    sink(from name in names select name); // !
    sink(names.Select(name => name.Length));`));

  it("believes patterns, switches and strict parsing", () =>
    inMethod(`
    string a = source(1), b = source(2), c = source(3), d = source(4);
    if (a is not ("x" or "y")) return;
    if (!Guid.TryParse(b, out _)) throw new FormatException();
    if (!Regex.IsMatch(c, @"^\\w+$")) return;
    sink(a + b + c + d switch { "up" => "ASC", _ => "DESC" });
    sink(d switch { "up" => "ASC", var other => other }); // !`));

  it("finds injected services, base classes and extension methods", () =>
    inFile(`
namespace Shop;
class App(IRunner runner) : Base {
  void Run() {
    runner.Start(source());
    base.Inherited(source());
    source().Launch("now");
  }
}
class Runner : IRunner { public void Start(string line) => sink(line); } // !
interface IRunner { void Start(string line); }
class Base { protected void Inherited(string line) => sink(line); } // !
static class Extensions {
  internal static void Launch(this string line, string when) {
    sink(line); // !
    sink(when);
  }
}`));

  it("takes what a framework binds for input, and nothing else", () =>
    inFile(`
public class Order { public string Note { get; set; } public int Count { get; set; } }
public class OrdersController : ControllerBase {
  public void Post(Order order, Guid id, [FromServices] Clock clock, CancellationToken cancel) {
    sink(order.Note); // !
    sink(order.Count + id + clock.Zone + cancel);
  }
  private void Helper(string line) => sink(line);
}
public class EditModel : PageModel {
  [BindProperty] public Order Order { get; set; }
  public string Title { get; set; }
  public void OnPost() {
    sink(Order.Note); // !
    sink(Title);
  }
}`));

  it("reads both branches of #if, and a library's class beside one of the same name", () =>
    inFile(`
class App {
  void Run(HttpRequest request) {
#if WINDOWS
    System.IO.File.Delete(request.Query["a"]); // ! path-traversal
#else
    global::System.IO.File.Delete(request.Query["b"]); // ! path-traversal
#endif
  }
}`));
});
