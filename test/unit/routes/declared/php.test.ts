import { assertRoutes } from "./assertRoutes";

const NOTES = {
  "src/Controller/NotesController.php": `<?php
    namespace App\\Controller;
    use Symfony\\Component\\Routing\\Attribute\\Route;
    use Symfony\\Component\\Security\\Http\\Attribute\\IsGranted;
    #[Route('/notes')]
    class NotesController {
      #[Route('/{id<\\d+>}', methods: ['GET'])] public function show() {}
      #[Route('/{id}', methods: 'DELETE'), IsGranted('ROLE_ADMIN')] public function remove() {}
      /**
       * @Route("/feed", name="feed", methods={"GET", "POST"})
       */
      public function feed() {}
      public function export() {}
    }`,
};

describe("PHP routes", () => {
  it("lists Symfony's attributes, annotations and route files, under the first access rule that matches", () =>
    assertRoutes(
      {
        ...NOTES,
        "config/routes.yaml": `controllers: { resource: ../src/Controller/, type: attribute, prefix: /app }
export: { path: /export, controller: App\\Controller\\NotesController::export, methods: [GET] }`,
        "config/packages/security.yaml": `security:
  access_control:
    - { path: ^/app/notes/feed$, methods: [GET], roles: PUBLIC_ACCESS }
    - { path: ^/app, roles: ROLE_USER }`,
      },
      `GET /app/notes/{id} authenticated
       DELETE /app/notes/{id} privileged
       GET /app/notes/feed public
       POST /app/notes/feed authenticated
       GET /export public`,
    ));

  it("does not call a route public when Symfony's rules could not be read", () =>
    assertRoutes(
      { ...NOTES, "config/packages/security.yaml": "security: [unclosed" },
      `GET /notes/{id} unknown
       DELETE /notes/{id} privileged
       GET /notes/feed unknown
       POST /notes/feed unknown`,
    ));

  it("lists plain pages, and not what they include", () =>
    assertRoutes(
      {
        "public/index.php": "<?php echo $_GET['page'] === 'a';",
        "public/desk/save.php": "<?php require __DIR__ . '/../gate.php'; save($_POST['text']);",
        "public/gate.php": "<?php if (!isset($_SESSION['user_id'])) { header('Location: /login.php'); exit; }",
        "tools/import.php": "<?php echo $_GET['x'] === 'a';",
      },
      `ANY /index.php public
       ANY /desk/save.php authenticated`,
    ));

  it("lists the actions of a front controller of the project's own", () =>
    assertRoutes(
      {
        "app/Router.php": `<?php class Router {
          function run($class, $action) { (new $class())->$action(); }
          const TABLE = ['POST /boards' => [BoardController::class, 'add']];
          function fill() { $this->addRoute('boards/:id', 'BoardController', 'show'); }
        }`,
        "app/BoardController.php":
          "<?php class BoardController { public function show() {} public function add() {} public function clear() {} private function help() {} }",
        "app/UserListController.php":
          "<?php class UserListController extends \\yii\\web\\Controller { public function actionShowAll() {} }",
      },
      `ANY /boards/{id} unknown
       POST /boards unknown
       ANY /{?}#BoardController.clear unknown
       ANY /user-list/show-all unknown`,
    ));
});
