import { checkFiles } from "../project";

describe("PHP applications", () => {
  it("follows a Laravel controller to a service and a view", () =>
    checkFiles({
      "app/Http/Controllers/PostController.php": `<?php
namespace App\\Http\\Controllers;
use App\\Models\\Post; use App\\Services\\Search; use App\\Http\\Requests\\StorePostRequest;
use Illuminate\\Http\\Request; use Illuminate\\Support\\Facades\\{DB, Storage, Http, Log}; use Illuminate\\Validation\\Rule;
class PostController extends Controller {
  public function __construct(private Search $search) {}
  public function index(Request $request) {
    $this->search->run($request->input('q'));
    Post::where('title', 'like', '%' . $request->q . '%')->orderBy($request->get('sort', 'id'))->paginate($request->integer('n'));
    Post::query()->when($request->q, function ($query, $q) {
      $query->whereRaw("title = '$q'"); // ! sql-injection
    });
    Post::when($request->filled('s'), fn ($q) => $q->orderByRaw($request->s)); // ! sql-injection
    DB::select('select * from p where id = ?', [$request->id]);
    DB::connection('r')->select("select * from p where id = " . $request->id); // ! sql-injection
    return view('posts.index', ['q' => $request->q]);
  }
  public function sorted(Request $request) {
    $data = $request->validate(['dir' => 'required|in:asc,desc', 'n' => ['required', 'integer'], 'by' => 'string', 'col' => [Rule::in(['a', 'b'])]]);
    Post::orderByRaw("id {$data['dir']}");
    Post::orderByRaw("{$data['col']}");
    Post::whereRaw("n = $request->n");
    Post::whereRaw('n = ' . $request->input('n'));
    Post::orderByRaw($data['by']); // ! sql-injection
  }
  public function store(StorePostRequest $request) {
    $post = Post::create($request->validated());
    DB::statement("update p set t = '" . $request->validated('title') . "'"); // ! sql-injection
    $request->file('img')->store('img');
    Log::info('Login ' . $request->password); // ! password-logged
    return redirect()->route('posts.show', $post)->with('ok', $request->title);
  }
  public function show(Post $post) { return $post; }
  public function json(Request $request) { return ['q' => $request->q]; }
  public function one($id) { return Post::findOrFail($id); }
  public function file(string $name) {
    Storage::download("docs/$name"); // ! path-traversal
    Storage::disk('local')->get("docs/$name"); // ! path-traversal
    return response()->download(storage_path("app/$name")); // ! path-traversal
  }
  public function go(Request $request) {
    Http::withToken('x')->get($request->input('url')); // ! ssrf
    return redirect($request->input('next')); // ! open-redirect
  }
  public function me(Request $request) { return redirect('/u/' . $request->user()->id); }
}`,
      "app/Http/Requests/StorePostRequest.php": `<?php
namespace App\\Http\\Requests;
use Illuminate\\Foundation\\Http\\FormRequest;
class StorePostRequest extends FormRequest { public function rules() { return ['title' => 'required']; } }`,
      "app/Services/Search.php": `<?php
namespace App\\Services;
use Illuminate\\Support\\Facades\\DB;
class Search { public function run(?string $term) {
  return DB::table('posts')->whereRaw("title like '%{$term}%'")->get(); // ! sql-injection
} }`,
      "resources/views/posts/index.blade.php": `
<h1>{{ $q }}</h1>
{{-- {!! $old !!} --}}
<h2>{!! $q !!}</h2> // ! xss
{!! nl2br(e($q)) !!} {!! $posts->links() !!}`,
    }));

  it("follows a Symfony controller to a repository", () =>
    checkFiles({
      "src/Controller/BookController.php": `<?php
namespace App\\Controller;
use App\\Repository\\BookRepository; use App\\Dto\\Filter; use Doctrine\\DBAL\\Connection;
use Symfony\\Bundle\\FrameworkBundle\\Controller\\AbstractController;
use Symfony\\Component\\HttpFoundation\\{Request, Response}; use Symfony\\Component\\Routing\\Attribute\\Route;
use Symfony\\Component\\HttpKernel\\Attribute\\{MapRequestPayload, MapQueryParameter}; use Symfony\\Component\\Process\\Process;
class BookController extends AbstractController {
  #[Route('/b')] public function index(Request $request, BookRepository $books, Connection $db): Response {
    $books->search($request->query->get('q'), $request->query->getInt('p'));
    $db->executeQuery('SELECT * FROM b WHERE t = ' . $request->query->getString('t')); // ! sql-injection
    $db->executeQuery('SELECT * FROM b WHERE t = ' . $request->query->getInt('t'));
    $db->executeQuery('SELECT * FROM b WHERE t = ' . $request->getPayload()->getInt('t'));
    (new Process(['ls', $request->get('d')]))->run();
    (new Process(['sh', '-c', $request->get('d')]))->run(); // ! command-injection
    return $this->render('b.html.twig', ['q' => $request->get('q')]);
  }
  #[Route('/c')] public function make(#[MapRequestPayload] Filter $filter): Response {
    return $this->file('/srv/' . $filter->name); // ! path-traversal
  }
  #[Route('/e')] public function e(Request $request): Response {
    $file = $request->files->get('f');
    $file->move('public/up', $file->getClientOriginalName()); // ! unrestricted-upload
    $file->move('public/up', uniqid() . '.' . $file->guessExtension());
    return new Response('<p>' . $request->get('n') . '</p>', 200, ['Content-Type' => 'text/html']); // ! xss
  }
}`,
      "src/Dto/Filter.php": `<?php
namespace App\\Dto;
class Filter { public function __construct(public string $name, public int $n) {} }`,
      "src/Repository/BookRepository.php": `<?php
namespace App\\Repository;
use Doctrine\\Bundle\\DoctrineBundle\\Repository\\ServiceEntityRepository;
class BookRepository extends ServiceEntityRepository { public function search(string $q, int $p) {
  $qb = $this->createQueryBuilder('b');
  $qb->andWhere('b.t = :t')->setParameter('t', $q)->andWhere("b.p = $p");
  $qb->andWhere($qb->expr()->like('b.t', $qb->expr()->literal("%$q%")));
  $qb->andWhere("b.t LIKE '%$q%'"); // ! sql-injection
  return $this->findBy(['t' => $q]);
} }`,
      "templates/b.html.twig": `
{# {{ old|raw }} #}
{{ q }}
{{ q|raw }} // ! xss`,
    }));

  it("knows a WordPress plugin's hooks and sanitisers", () =>
    checkFiles({
      "plugin/votes.php": `<?php
class Votes {
  public function __construct() { add_action('wp_ajax_vote', [$this, 'vote']); add_action('rest_api_init', [$this, 'routes']); }
  public function routes() { register_rest_route('v/1', '/x', ['methods' => 'GET', 'callback' => [$this, 'rest']]); }
  public function rest($request) {
    global $wpdb;
    $wpdb->get_results("SELECT * FROM t WHERE a = '" . $request['a'] . "'"); // ! sql-injection
    $wpdb->get_results("SELECT * FROM t WHERE a = '" . $request->get_param('a') . "'"); // ! sql-injection
  }
  public function vote() {
    global $wpdb;
    check_ajax_referer('v');
    $name = sanitize_text_field(wp_unslash($_POST['name']));
    $wpdb->query($wpdb->prepare("UPDATE t SET n = %s", $name));
    $sql = $wpdb->prepare("SELECT * FROM t WHERE n LIKE %s", '%' . $wpdb->esc_like($name) . '%');
    $wpdb->get_results($sql . ' LIMIT ' . absint($_GET['n']));
    $wpdb->get_results("SELECT * FROM t WHERE n = '$name'"); // ! sql-injection
    $wpdb->get_results("SELECT * FROM t ORDER BY " . sanitize_sql_orderby($_GET['o']));
    $ids = implode(',', array_map('intval', $_POST['ids']));
    $wpdb->query("DELETE FROM t WHERE id IN ($ids)");
    $wpdb->insert('t', ['n' => $name]);
    update_option('votes_name', $name);
    unlink(WP_CONTENT_DIR . '/' . $name); // ! path-traversal
    wp_remote_get(esc_url_raw($_POST['u'])); // ! ssrf
    echo '<p>' . $name . '</p>';
    echo '<a href="' . add_query_arg('a', 'b') . '">x</a>'; // ! xss
    echo '<a href="' . esc_url(add_query_arg('a', $name)) . '">x</a>';
    printf('<p>%s</p>', esc_html($_GET['a']));
    printf('<p>%d</p>', $_GET['a']);
    echo get_the_title($_GET['id']);
    echo get_post_meta($_GET['id'], 'views', true);
    wp_send_json_success(['n' => $_POST['name']]);
  }
}
new Votes();`,
    }));

  it("trusts what Laravel and WordPress make safe", () =>
    checkFiles({
      "p/app/Http/Controllers/AController.php": `<?php
namespace App\\Http\\Controllers;
use Illuminate\\Http\\Request; use App\\Models\\User; use Illuminate\\Support\\Facades\\{DB, Storage};
class AController extends Controller {
  public function a(Request $request) {
    User::where(function ($q) use ($request) { $q->where('a', $request->a)->orWhere('b', 'like', "%{$request->b}%"); })->get();
    $path = $request->file('f')->storeAs('f', $request->file('f')->hashName());
    Storage::delete('f/' . $request->user()->avatar);
    Storage::put('f/' . $request->file('f')->hashName(), 'x');
    file_get_contents($request->file('f')->getRealPath());
    file_get_contents($request->f->path());
    fopen($request->file->getPathname(), 'r');
    DB::table('t')->select(DB::raw('count(*) as n'))->where('a', $request->a)->get();
    return back()->withErrors(['a' => $request->a]);
  }
  public function b(Request $request) { return redirect()->intended('/')->with('a', $request->a); }
  public function c(Request $request) { return UserResource::collection(User::search($request->q)->get()); }
  public function d(Request $request) { return $this->service->list($request->all()); }
  public function e($id) { return redirect("/users/$id"); }
  public function f(Request $request) { return response()->json($request->all()); }
}`,
      "p/w.php": `<?php
function page() {
  global $wpdb;
  $tab = isset($_GET['tab']) ? sanitize_key($_GET['tab']) : 'a';
  include __DIR__ . "/tabs/$tab.php";
  $s = sanitize_text_field(wp_unslash($_GET['s']));
  $wpdb->get_results("SELECT * FROM t WHERE a = '" . esc_sql($s) . "'");
  wp_safe_redirect(add_query_arg('done', 1));
  wp_redirect(add_query_arg(['a' => $s], admin_url('x.php')));
  echo add_query_arg('a', 1, home_url());
  $q = new WP_Query(['s' => $s]);
  echo $q->found_posts;
  echo wp_kses_post($_POST['c']);
  set_transient('a', $s);
}`,
    }));

  it("follows a page to PDO through an included helper", () =>
    checkFiles({
      "site/lib/Db.php": `<?php
class Db { private static $pdo; public static function get(): PDO { return self::$pdo ??= new PDO(getenv('DSN')); }
  public static function run($sql, $args = []) { $s = self::get()->prepare($sql); $s->execute($args); return $s; } }
function h($s) { return htmlspecialchars($s, ENT_QUOTES); }`,
      "site/list.php": `<?php
require_once __DIR__ . '/lib/Db.php';
$id = filter_input(INPUT_GET, 'id', FILTER_VALIDATE_INT);
Db::get()->query("SELECT * FROM a WHERE id = $id");
Db::run('SELECT * FROM a WHERE n = ?', [$_GET['n']]);
$in = implode(',', array_fill(0, count($_GET['ids']), '?'));
Db::run("SELECT * FROM a WHERE id IN ($in)", $_GET['ids']);
$in2 = implode(',', array_map(fn ($x) => '?', $_GET['ids']));
Db::get()->query("SELECT * FROM a WHERE id IN ($in2)");
$body = json_decode(file_get_contents('php://input'), true);
Db::get()->exec("DELETE FROM a WHERE n = '{$body['n']}'"); // ! sql-injection
$dir = ($_GET['d'] ?? '') === 'desc' ? 'DESC' : 'ASC';
Db::get()->query("SELECT * FROM a ORDER BY id $dir");
preg_match('/^(\\w+\\s?)*$/', $_GET['n']);
?>
<p><?= h($_GET['n']) ?></p>
<p><?php echo $_GET['n'] ?? '' ?></p> // ! xss`,
    }));
});
