import { checkFiles } from "../project";

describe("jobs that a request feeds", () => {
  it("follows Sidekiq's and Active Job's arguments by position", () =>
    checkFiles({
      "app/jobs/usage_job.rb": `class UsageJob < ApplicationJob
  def perform(unit, folder, depth)
    File.read("units/#{unit}")
    Dir.mkdir("notes/#{folder}") # ! path-traversal
    File.read("depths/#{depth}") # ! path-traversal
  end
end`,
      "app/controllers/disk_controller.rb": `class DiskController < ApplicationController
  def create
    UsageJob.set(wait: 5).perform_later("k", params[:folder], 1)
    UsageJob.perform_in(params[:wait], "k", "docs", params[:depth])
  end
end`,
    }));

  it("follows a Laravel job that is dispatched as an object", () =>
    checkFiles({
      "app/Usage.php": `<?php
class Usage implements ShouldQueue {
    public function __construct(private string $unit, private string $folder) {}
    public function handle() {
        readfile('units/' . $this->unit);
        rmdir('notes/' . $this->folder); // ! path-traversal
    }
}
class DiskController {
    public function store(Request $request) {
        dispatch(new Usage('k', $request->input('folder')));
    }
}`,
    }));
});
