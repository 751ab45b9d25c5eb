import assert from "node:assert/strict";
import { mapFiles } from "../project";
import { assertRoutes } from "./assertRoutes";

function controller(path: string, actions: string, body = "", base = "ApplicationController") {
  const name = path.replace(
    /(?:^|_|(\/))(\w)/g,
    (_, slash, first: string) => (slash ? "::" : "") + first.toUpperCase(),
  );
  const methods = actions.split(" ").map((action) => `def ${action}\nend`);
  return {
    [`app/controllers/${path}_controller.rb`]: `class ${name}Controller < ${base}\n${body}\n${methods.join("\n")}\nend`,
  };
}

const routes = (body: string) => ({ "config/routes.rb": `Rails.application.routes.draw do\n${body}\nend` });
const CHECKS = `
  def current_user
    User.find_by(id: session[:user_id])
  end
  def require_login
    redirect_to "/login" unless current_user
  end
  def require_admin
    head :forbidden unless current_user&.admin?
  end`;
const application = (body = "") => controller("application", "helper", body + CHECKS, "ActionController::Base");

describe("Rails routes", () => {
  it("draws resources, and lists an action only if it has a method or a view", async () => {
    const { listed } = await mapFiles({
      ...application(),
      ...routes(`
        concern :taggable do
          resources :tags, only: :index
        end
        resources :categories, concerns: :taggable do
          get :preview
          post :lock, on: :member
          collection { get "find" }
          resources :notes, shallow: true, param: :slug
        end
        resource :profile do
          get :card
        end`),
      ...controller("categories", "show update preview lock find"),
      ...controller("notes", "create destroy"),
      ...controller("tags", "index"),
      ...controller("profiles", "edit card"),
      "app/views/categories/index.html.erb": "<p>All</p>",
    });
    assert.deepEqual(listed.sort(), [
      "DELETE /notes/{slug}",
      "GET /categories",
      "GET /categories/find",
      "GET /categories/{category_id}/preview",
      "GET /categories/{category_id}/tags",
      "GET /categories/{id}",
      "GET /profile/card",
      "GET /profile/edit",
      "PATCH /categories/{id}",
      "POST /categories/{category_id}/notes",
      "POST /categories/{id}/lock",
      "PUT /categories/{id}",
    ]);
  });

  it("follows scopes, loops, further files, engines and old forms", () =>
    assertRoutes(
      {
        ...application(),
        ...routes(`
          root "pages#home"
          %w[terms help].each { |page| get "/about/#{page}" => "pages##{page}" }
          match "pages/ping", via: [:get, :post]
          get "old(/:page)", to: redirect("/")
          scope "v1", module: "api", controller: "keys" do
            delete "keys/:id", action: "revoke"
          end
          get "tools/:action", controller: "tools", action: /clean|sweep/
          draw :staff
          mount Shop::Engine => "/store"
          mount Queue::Web, at: "/queue"`),
        "config/routes/staff.rb":
          "authenticate :user do\n namespace :staff, path: 'office' do\n resources :api_keys\n end\nend",
        "shop/config/routes.rb": "Shop::Engine.routes.draw do\n resources :carts\nend",
        ...controller("pages", "home terms help ping"),
        ...controller("api/keys", "revoke", "before_action :require_login"),
        ...controller("tools", "clean wipe"),
        ...controller("staff/api_keys", "index"),
        ...controller("shop/carts", "show"),
      },
      `GET / public
       GET /about/terms public
       GET /about/help public
       GET /pages/ping public
       POST /pages/ping public
       GET /old public
       GET /old/{page} public
       DELETE /v1/keys/{id} authenticated
       GET /tools/clean public
       GET /office/api_keys authenticated
       GET /store/carts/{id} public
       ANY /queue/* unknown`,
    ));

  it("runs the filters of bases and concerns, less those that are skipped or named again", () =>
    assertRoutes(
      {
        ...application("include Gate"),
        "app/controllers/concerns/gate.rb": `module Gate
          extend ActiveSupport::Concern
          included do
            before_action :require_login
          end
          module ClassMethods
            def staff_only(*actions)
              before_action :require_admin, only: actions
            end
          end
          class_methods do
            def open_to_all(**options)
              skip_before_action :require_login, **options
            end
          end
        end`,
        ...routes("resources :notes, :posts, :files, :reports, :carts"),
        ...controller(
          "notes",
          "index show destroy",
          "open_to_all only: %i[index]\nbefore_action :require_admin, except: [:index, :show]",
        ),
        ...controller(
          "posts",
          "index create destroy",
          "before_action :require_login, only: :create\nstaff_only :destroy",
        ),
        ...controller(
          "carts",
          "index show",
          `skip_before_action :require_login
           before_action :send_away, only: :index, unless: :current_user
           before_action(only: :show) { require_admin }
           private def send_away = redirect_to("/login")`,
        ),
        ...controller("files", "index", "skip_before_action :require_login, if: -> { Setting.open? }"),
        ...controller("reports", "index show", "skip_before_action :require_login, if: -> { action_name == 'show' }"),
      },
      `GET /notes public
       GET /notes/{id} authenticated
       DELETE /notes/{id} privileged
       GET /posts public
       POST /posts authenticated
       DELETE /posts/{id} privileged
       GET /carts authenticated
       GET /carts/{id} privileged
       GET /files unknown
       GET /reports authenticated
       GET /reports/{id} public`,
    ));
});
