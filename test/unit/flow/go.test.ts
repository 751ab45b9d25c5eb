import { check } from "./check";

const inPackage = (code: string) => check("app.go", `package main\n${code}\n`);

describe("data flow in Go", () => {
  it("keeps a function's results apart", () =>
    inPackage(`
func pair(a string) (string, string, error) { return "fixed", a, nil }
func forwarded(a string) (string, string, error) { return pair(a) }
func named(a string) (first, second string) { second = a; return }
func run() {
  clean, dirty, _ := forwarded(source())
  sink(clean)
  sink(dirty) // !
  x, y := named(source())
  x, y = y, x
  sink(x) // !
  sink(y)
}`));

  it("gives a library's further results what the first holds", () =>
    inPackage(`
import "strings"
func run() {
  _, after, found := strings.Cut(source(), ":")
  if !found { return }
  sink(after) // !
}`));

  it("writes through pointers", () =>
    inPackage(`
func fill(to *string) { *to = source() }
func run() {
  var a, b, c string
  fill(&a)
  sink(a) // !
  p := &b
  *p = source()
  sink(b) // !
  sink(c)
}`));

  it("does not take a variable that a library may have set for a constant", () =>
    inPackage(`
func run() {
  var count int
  row.Scan(&count)
  if count > 0 {
    sink(source()) // !
  }
}`));

  it("keeps a block's variable apart from the one that it hides", () =>
    inPackage(`
func run() {
  name := "fixed"
  if name := source(); name != "" {
    sink(name) // !
  }
  sink(name)
}`));

  it("follows fields, methods, embedded structs and method values", () =>
    inPackage(`
type Job struct { Base; Label string }
type Base struct { Line string }
func (b *Base) Start() { sink(b.Line) } // !
func (j Job) Show() { sink(j.Label) }
func (j *Job) Take(line string) { sink(line) } // !
func run() {
  job := &Job{Base: Base{Line: source()}, Label: "fixed"}
  job.Start()
  job.Show()
  take := job.Take
  take(source())
}`));

  it("finds the types that implement an interface", () =>
    inPackage(`
type Runner interface { Start(line string) }
type shell struct{}
type other struct{}
func (shell) Start(line string) { sink(line) } // !
func (other) Stop(line string) { sink(line) }
type server struct { runner Runner }
func (s *server) handle() { s.runner.Start(source()) }`));

  it("decodes into a struct field by field, also through a helper", () =>
    inPackage(`
import "encoding/json"
type Order struct { Note, Path string; Count int }
func decode(into any) error { return json.Unmarshal(source(), into) }
func run() {
  var order Order
  if err := decode(&order); err != nil { return }
  order.Path = "fixed"
  sink(order.Note) // !
  sink(order.Path)
  sink(order.Count)
}`));

  it("builds text with builders, slices and formats", () =>
    inPackage(`
import ("fmt"; "strings")
func run() {
  var text strings.Builder
  fmt.Fprintf(&text, "ls %s", source())
  sink(text.String()) // !
  parts := append([]string{"ls"}, source())
  sink(parts[0])
  sink(strings.Join(parts, " ")) // !
  sink(strings.Replace("ls DIR", "DIR", source(), 1)) // !
  sink(fmt.Sprintf("sleep %d", source()))
}`));

  it("believes checks that answer with an error, a switch or a table", () =>
    inPackage(`
import ("errors"; "regexp"; "strconv")
var word = regexp.MustCompile("^[a-z]+$")
var known = map[string]bool{"a": true}
func validate(text string) error {
  if !word.MatchString(text) { return errors.New("no word") }
  return nil
}
func run() {
  a, b, c, d, e := source(1), source(2), source(3), source(4), source(5)
  if err := validate(a); err != nil { return }
  if _, err := strconv.Atoi(b); err != nil { return }
  if _, ok := known[c]; !ok { return }
  switch d { case "x", "y": default: return }
  sink(a + b + c + d)
  validate(e)
  strconv.Atoi(e)
  sink(e) // !
}`));

  it("believes a check of an address's host, and follows letters picked at random", () =>
    inPackage(`
import ("math/rand"; "net/http"; "net/url")
func run() {
  checked, _ := url.Parse(source(1))
  other, _ := url.Parse(source(2))
  if checked.Host != "example.com" { return }
  http.Get(checked.String())
  http.Get(other.String()) // ! ssrf
}
func newToken() string {
  letters := make([]byte, 16)
  for i := range letters { letters[i] = "abcdef"[rand.Intn(6)] } // ! weak-randomness
  return string(letters)
}`));

  it("follows channels, deferred functions and panics", () =>
    inPackage(`
import "log"
func run() {
  lines := make(chan string)
  go func() { sink(<-lines) }() // !
  go log.Fatal("stopped")
  lines <- source()
  late := "fixed"
  defer func() { sink(late) }() // !
  late = source()
}
func rescue() {
  defer func() { sink(recover()) }() // !
  panic(source())
}`));
});
