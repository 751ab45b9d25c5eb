import { checkFiles } from "../project";

describe("Ruby applications", () => {
  it("follows a Rails controller to models, services, jobs and views", () =>
    checkFiles({
      "app/controllers/application_controller.rb": `
class ApplicationController < ActionController::Base
  private
  def sort_direction = %w[asc desc].include?(params[:dir]) ? params[:dir] : "asc"
end`,
      "app/controllers/posts_controller.rb": `
class PostsController < ApplicationController
  SORTS = { "new" => "created_at DESC" }.freeze
  before_action :set_post, only: %i[show update]
  def index
    @posts = PostSearch.new(params).call
    Post.order("title #{sort_direction}")
    Post.order(SORTS.fetch(params[:s], "id"))
    Post.order(Arel.sql(params[:s].presence_in(%w[a b]) || "id"))
    Post.order(Arel.sql(params[:s])) # ! sql-injection
    Post.where(title: params[:t]).where("a = :a", a: params[:a])
    Post.where(Post.sanitize_sql_array(["a = ?", params[:a]]))
    Post.where("t LIKE '%#{Post.sanitize_sql_like(params[:a])}%'") # ! sql-injection
    Post.titled(params[:t])
    Post.order(params[:col] => :asc)
    Post.where(filter_params)
    Exporter.call(params[:format])
    ImportJob.perform_later(params[:url])
    @term = params[:q]
  end
  def show
    send_file Rails.root.join("files", params[:name]) # ! path-traversal
    send_file Rails.root.join("files", File.basename(params[:name]))
    send_file @post.path
    send_data @post.body, filename: params[:name]
    redirect_to @post
  end
  def update
    @post.update(post_params)
    @post.update(title: params[:title])
    redirect_to posts_path(page: params[:page])
    redirect_back fallback_location: root_path
    redirect_to "/posts/#{params[:id]}"
    redirect_to params[:return_to] # ! open-redirect
  end
  def upload
    file = params[:file]
    CSV.foreach(file.path) { |row| row }
    render html: "<b>#{params[:n]}</b>"
    render html: "<b>#{params[:n]}</b>".html_safe # ! xss
    render json: { n: params[:n] }
    system("convert", params[:n], "out.png")
    system("convert #{params[:n].shellescape}")
    Faraday.new(url: "https://api.example.com").get("/u/#{params[:n]}")
  end
  private
  def set_post = @post = Post.find(params[:id])
  def post_params = params.require(:post).permit(:title)
  def filter_params = params.permit(:title, :state)
end`,
      "app/models/post.rb": `
class Post < ApplicationRecord
  scope :titled, ->(t) { where("title = '#{t}'") } # ! sql-injection
  def self.recent(days) = where("created_at > ?", days.days.ago)
  def self.count_all = connection.select_value("SELECT COUNT(*) FROM #{table_name}")
end`,
      "app/services/post_search.rb": `
class PostSearch
  attr_reader :params
  def initialize(params)
    @params = params
  end
  def call
    scope = Post.all
    scope = scope.where("author = '#{params[:author]}'") if params[:author].present? # ! sql-injection
    scope.limit(params[:n])
  end
end`,
      "app/services/application_service.rb": `
class ApplicationService
  def self.call(...) = new(...).call
end`,
      "app/services/exporter.rb": `
class Exporter < ApplicationService
  def initialize(format)
    @format = format
  end
  def call
    \`pandoc -t #{@format}\` # ! command-injection
  end
end`,
      "app/jobs/import_job.rb": `
class ImportJob < ApplicationJob
  def perform(url)
    URI.open(url) # ! ssrf
  end
end`,
      "app/views/posts/index.html.erb": `
<%= @term %> <%= link_to "x", posts_path(q: @term) %>
<%= raw @term %> # ! xss
<%= sanitize @term %>
<%= link_to "Back", params[:back] %> # ! xss`,
    }));

  it("knows Sinatra and Sequel", () =>
    checkFiles({
      "web/app.rb": `
require "sinatra/base"
class App < Sinatra::Base
  helpers do
    def h(text) = Rack::Utils.escape_html(text)
  end
  get "/a" do
    @name = params["name"]
    erb :hello
  end
  get "/b" do
    "<p>#{h params[:n]}</p>"
  end
  post "/c" do
    data = JSON.parse(request.body.read)
    DB["SELECT * FROM u WHERE n = '#{data["n"]}'"].all # ! sql-injection
    DB["SELECT * FROM u WHERE n = ?", data["n"]].all
    DB.fetch("SELECT * FROM u WHERE n = '#{data["n"]}'") # ! sql-injection
    DB[:users].where(name: data["n"]).first
    json data
  end
  get "/d/*" do
    send_file File.join("docs", params["splat"].first) # ! path-traversal
  end
  get("/e") { redirect to(params[:next]) } # ! open-redirect
  get("/f") { redirect to("/x?q=#{params[:q]}") }
  post "/g" do
    File.open("public/#{params[:f][:filename]}", "wb") { |f| f.write(params[:f][:tempfile].read) } # ! path-traversal
    "ok"
  end
end`,
      "web/views/hello.erb": `
<p><%= h @name %></p>
<p><%= @name %></p> # ! xss`,
    }));
});
