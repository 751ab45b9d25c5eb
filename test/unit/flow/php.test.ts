import assert from "node:assert/strict";
import { check } from "./check";
import { scanFiles } from "./project";

const php = (code: string) => check("app.php", `<?php\n${code}`);

describe("data flow in PHP", () => {
  it("follows superglobals, but not what the server sets", () =>
    php(`
      system($_GET['a']); // !
      system($_SERVER['HTTP_USER_AGENT']); // !
      system($_SERVER['DOCUMENT_ROOT']);
      system($_FILES['a']['name']); // !
      system($_FILES['a']['tmp_name']);
      $_POST['b'] = (int) $_POST['b'];
      system($_POST['b']);
      function later() { SYSTEM($_COOKIE['c']); } // !
    `));

  it("keeps a function's variables apart from the globals, unless it asks for them", () =>
    php(`
      $text = source();
      function own() { sink($text); }
      function shared() { global $text; sink($text); } // !
      function table() { sink($GLOBALS['text']); } // !
      own(); shared(); table();
    `));

  it("follows references, closures and callbacks that are given by name", () =>
    php(`
      function fill(&$target) { $target = source(); }
      function run($command) { sink($command); } // !
      function main() {
        fill($a);
        sink($a); // !
        $b = 'ls'; $c = &$b; $c = source();
        sink($b); // !
        $d = 'ls';
        $copied = function () use ($d) { sink($d); };
        $referring = function () use (&$d) { sink($d); }; // !
        $d = source();
        $copied(); $referring();
        array_map('run', [source()]);
        sink(array_map('intval', [source()]));
      }
    `));

  it("tells the entries of an array apart", () =>
    php(`
      $row = ['safe' => 'ls', 'given' => source()];
      sink($row['safe']);
      ['given' => $given] = $row;
      sink($given); // !
      [, $second] = [source(), 'ls'];
      sink($second);
      $parts = [];
      $parts['name'] = source();
      sink(implode(' ', $parts)); // !
      sink(compact('given')); // !
    `));

  it("follows classes, traits and static calls through a namespace", () =>
    php(`
      namespace Shop;
      trait Runs { function run() { sink($this->line); } } // !
      class Job extends Base {
        use Runs;
        function __construct(private string $line, private int $count) {}
        function count() { sink($this->count); }
        static function make($line) { return new static($line, source()); }
        protected static function line($text) { return $text; }
      }
      class Base {
        protected static function line($text) { return 'ls'; }
        static function start() { sink(static::line(source())); } // !
      }
      $job = Job::make(source());
      $job->run(); $job->count(); Job::start();
    `));

  it("takes a check with an early exit, in PHP's spellings", () =>
    php(`
      function a() { $v = source(); if (!is_numeric($v)) die('no'); sink($v); }
      function b() { $v = source(); if (preg_match('/^[a-z]+$/i', $v) !== 1) return; sink($v); }
      function c() { $v = source(); if (!preg_match('/[a-z]+/', $v)) return; sink($v); } // !
      function d() { $v = source(); $known = ['a' => 1]; isset($known[$v]) or exit; sink($v); }
      function e() { $v = source(); switch ($v) { case 'a': case 'b': sink($v); } }
      function f() { $v = source(); if (!ctype_alpha($v)) header('Location: /'); sink($v); } // !
      function g() { $v = source(); sink(match ($v) { 'a' => $v, default => 'b' }); sink($v + 1); }
    `));

  it("reports output on its own line of a page, and once", () =>
    check(
      "page.php",
      `<?php foreach ($_GET as $key => $value): ?>
        <dt><?= $key // ! xss
        ?></dt><dd><?php echo htmlspecialchars($value) ?></dd>
      <?php endforeach;
      $html = '<p>Hello'
        . $_GET['name'] // ! xss
        . '</p>';
      echo $html;
      header('Content-Type: application/json');
      echo $_GET['name'];`,
    ));

  it("reports each query that goes through one helper", () =>
    php(`
      function ask($sql) { return mysqli_query(link(), $sql); }
      ask("SELECT * FROM a WHERE b = '{$_GET['b']}'"); // ! sql-injection
      ask("DELETE FROM a WHERE c = '{$_GET['c']}'"); // ! sql-injection
    `));

  it("gives a controller's action its route values, but not its services", () =>
    php(`
      class Mailer { public $program; }
      class ToolController {
        function run(Mailer $mailer, int $count, $name) {
          sink($mailer->program); sink($count);
          sink($name); // !
        }
        private function helper($line) { sink($line); }
      }
    `));

  it("shares variables with an included file, for that request alone", async () => {
    const { found, notes, entryPoints } = await scanFiles({
      "site/index.php": "<?php\nrequire ROOT . '/lib/input.php';\ninclude __DIR__ . '/show.php';\nrequire 'lost.php';",
      "site/show.php": "<?php\necho $name;\nunlink(cleaned($name));",
      "site/other.php": "<?php\nsystem($name);",
      "lib/input.php": "<?php\n$name = $_GET['name'];\nfunction cleaned($text) { return basename($text); }",
    });
    assert.deepEqual(found, ["site/show.php:2 xss"]);
    assert.match(notes.join(), /lost\.php in site\/index\.php/);
    assert.deepEqual(
      entryPoints.map(({ path }) => path),
      ["lib/input.php"],
    );
  });

  it("follows input that another page put into the session", async () => {
    const { found } = await scanFiles({
      "choose.php": "<?php\n$_SESSION['list'] = $_POST['list'];\n$_SESSION['page'] = (int) $_POST['page'];",
      "show.php": "<?php\necho $_SESSION['list'];\necho $_SESSION['page'];",
    });
    assert.deepEqual(found, ["show.php:2 xss"]);
  });

  it("follows an autoloaded class, and a view's variables into Blade", async () => {
    const { found } = await scanFiles({
      "app/Http/BookController.php": `<?php namespace App\\Http;
        use App\\Books;
        class BookController {
          function __construct(private Books $books) {}
          function search($title) {
            $this->books->named($title);
            return view('books.list', compact('title'))->with('count', (int) $title);
          }
        }`,
      "app/Books.php": `<?php namespace App;\nclass Books { function named($title) { \\DB::select("select 1 from b where t = '$title'"); } }`,
      "resources/views/books/list.blade.php": "{{ $title }}\n{!! trim($count) !!}\n{!! $title !!}",
    });
    assert.deepEqual(found, ["app/Books.php:2 sql-injection", "resources/views/books/list.blade.php:3 xss"]);
  });
});
