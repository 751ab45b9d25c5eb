import { checkEach } from "../check";

describe("validation in Python", () => {
  checkEach("api.py", {
    "FastAPI enforces hints, patterns and aliases": `
from typing import Annotated, Literal, Union
from fastapi import Depends, FastAPI, Query
from pydantic import UUID4, constr
app = FastAPI()
Slug = Annotated[str, Query(pattern="^[a-z]+$")]
Account = Annotated[dict, Depends(current)]
@app.get("/")
def find(a: Literal["x"] | None, b: UUID4, c: Slug, d: list[int], e: constr(pattern="^x$"), f: Union[int, str], account: Account, g: str = Query(pattern="[a-z]+")):
    sink([a, b, c, d, e, account])
    sink(f)  # !
    sink(g)  # !`,
    "a model's fields count for their types, patterns and validators": `
from typing import Literal
from fastapi import FastAPI
from pydantic import BaseModel, Field, field_validator
app = FastAPI()
class Part(BaseModel):
    size: int
    label: str
class Job(BaseModel):
    mode: Literal["a", "b"]
    name: str = Field(pattern=r"^\\w+$")
    tool: str
    note: str = Field(max_length=9)
    first: Part
    parts: list[Part]
    @field_validator("tool")
    @classmethod
    def listed(cls, value):
        if value not in ("tar", "zip"):
            raise ValueError("unknown")
        return value
    @field_validator("note")
    @classmethod
    def filled(cls, value):
        if not value.strip():
            raise ValueError("empty")
        return value
@app.post("/")
def add(request: Job):
    sink([request.mode, request.name, request.tool, request.first.size])
    sink(request.note)  # !
    for part in request.parts:
        sink(part.size)
        sink(part.label)  # !
def load():
    sink([Job(**source()).tool, Job.model_validate(source()).mode])
    sink(Job(**source()).note)  # !
    sink(Job.model_validate(source()).note)  # !`,
    "a hint that nothing enforces counts for nothing": `
from typing import Literal
@dataclass
class Job:
    mode: Literal["a", "b"]
def run(mode: Literal["a"]):
    sink(mode)  # !
def use():
    run(source())
    sink(Job(source()).mode)  # !`,
    "a form and a serializer clean each field": `
from django import forms
from django.core.validators import RegexValidator
from rest_framework import serializers
class Search(forms.Form):
    size = forms.IntegerField()
    name = forms.CharField(validators=[RegexValidator(r"^[a-z]+$")])
    note = forms.CharField()
class Loose(forms.Form):
    size = forms.CharField()
class Inner(serializers.Serializer):
    id = serializers.UUIDField()
class Outer(serializers.Serializer):
    inner = Inner()
    tool = serializers.CharField()
    note = serializers.CharField()
    def validate_tool(self, value):
        if value != "tar":
            raise serializers.ValidationError("unknown")
        return value
def view(request):
    form = Search(request.GET)
    if form.is_valid():
        sink([form.cleaned_data["size"], form.cleaned_data.get("name")])
        sink(form.cleaned_data["note"])  # !
        sink(Loose(request.GET).cleaned_data["size"])  # !
    data = Outer(data=request.data).validated_data
    sink([data["inner"]["id"], data["tool"]])
    sink(data["note"])  # !`,
    "a route's converter and its groups narrow": `
from django.urls import path, re_path
def by_slug(request, slug, rest):
    sink(slug)
    sink(rest)  # !
def by_year(request, year):
    sink(year)
urlpatterns = [path("<slug:slug>/<path:rest>", by_slug), re_path(r"^(?P<year>[0-9]{4})/$", by_year)]`,
  });
});

describe("validation in Java", () => {
  const IMPORTS = `import jakarta.validation.Valid; import jakarta.validation.constraints.*; import java.util.*;
    import org.springframework.validation.BindingResult; import org.springframework.web.bind.annotation.*;
    record Part(@Pattern(regexp = "[a-z]+") String code) {}
    record Job(int size, List<UUID> ids, @Pattern(regexp = "tar|zip") String tool, @NotBlank String note, @Valid Part checked, Part unchecked) {}`;
  checkEach("Jobs.java", {
    "types count always, and annotations where they are validated": `${IMPORTS}
      class Jobs {
        @PostMapping("/a") void valid(@Valid @RequestBody Job job) {
          sink(job.size() + job.tool() + job.ids() + job.checked().code());
          sink(job.note()); // !
          sink(job.unchecked().code()); // !
        }
        @PostMapping("/b") void plain(@RequestBody Job job) {
          sink(job.size());
          sink(job.tool()); // !
        }
      }`,
    "the items of a list keep the types of their fields": `${IMPORTS}
      record Line(long count, String label) {}
      record Order(List<Line> lines) {}
      class Orders {
        @PostMapping("/") void add(@RequestBody Order order) {
          order.lines().forEach(line -> sink(line.count()));
          for (var line : order.lines()) sink(line.label()); // !
        }
      }`,
    "a handler that takes the errors has to ask for them": `${IMPORTS}
      class Jobs {
        @PostMapping("/a") void add(@Valid Job job, BindingResult errors) {
          sink(job.tool()); // !
          if (errors.hasErrors()) return;
          sink(job.tool());
        }
      }`,
    "a parameter counts for its pattern, its route and its items": `${IMPORTS}
      class Jobs {
        @GetMapping("/{code:[a-z]{2,4}}/{rest:.+}")
        void find(@PathVariable String code, @PathVariable String rest, @RequestParam List<Long> ids,
            @RequestParam @Pattern(regexp = "[^<>]*") String text) {
          sink(code + ids);
          sink(rest); // !
          sink(text); // !
        }
      }`,
  });
});

describe("validation in C#", () => {
  const JOB = `enum Kind { A }
    class Job { [RegularExpression("^[a-z]+$")] public string Tool { get; set; } public string Note { get; set; } public Kind[] Kinds { get; set; } }`;
  checkEach("Jobs.cs", {
    "an API controller refuses what breaks an attribute": `${JOB}
      [ApiController] class ApiBase : ControllerBase {}
      class JobsController : ApiBase {
        const string Word = "[a-z]+";
        [HttpPost("{code:alpha}")]
        public void Add(string code, [FromQuery][RegularExpression(Word)] string name, [FromQuery] Guid[] ids, [FromBody] Job job) {
          sink(code + name + ids + job.Tool + job.Kinds);
          sink(job.Note); // !
        }
      }`,
    "any other has to ask": `${JOB}
      class JobsController : Controller {
        public void Add(Job job) {
          sink(job.Tool); // !
          if (!ModelState.IsValid) return;
          sink(job.Tool);
        }
      }`,
  });
});

describe("declared types in Go", () => {
  checkEach("orders.go", {
    "the items of a slice keep the types of their fields": `package orders
      import ("encoding/json"; "net/http")
      type Line struct { Count int; Label string }
      type Order struct { Lines []Line }
      func add(w http.ResponseWriter, r *http.Request) {
        var order Order
        json.NewDecoder(r.Body).Decode(&order)
        for _, line := range order.Lines {
          sink(line.Count)
          sink(line.Label) // !
        }
      }`,
  });
});

describe("validation in PHP", () => {
  checkEach("Jobs.php", {
    "a form request's rules have passed": `<?php
      use Illuminate\\Foundation\\Http\\FormRequest;
      use Illuminate\\Validation\\Rule;
      class StoreJob extends FormRequest {
        public function rules() {
          return ['size' => 'required|integer', 'tool' => ['required', Rule::in(['tar'])], 'name' => ['regex:/^[a-z]+$/'], 'ids.*' => 'uuid', 'note' => 'string|max:9'];
        }
      }
      class JobController {
        public function store(StoreJob $request) {
          sink($request->input('size') . $request->tool . $request->validated()['name']);
          foreach ($request->input('ids') as $id) sink($id);
          sink($request->input('note')); // !
        }
      }`,
    "a validator counts once it is asked": `<?php
      use Illuminate\\Support\\Facades\\Validator;
      class JobController {
        public function store($request) {
          $validator = Validator::make($request->all(), ['size' => 'integer']);
          sink($request->input('size')); // !
          if ($validator->fails()) return;
          sink($request->input('size') . $validator->validated()['size']);
        }
      }`,
    "Symfony's requirements and constraints count": `<?php
      use Symfony\\Component\\HttpKernel\\Attribute\\MapRequestPayload;
      use Symfony\\Component\\Routing\\Attribute\\Route;
      use Symfony\\Component\\Validator\\Constraints as Assert;
      class Job { #[Assert\\Choice(['tar'])] public string $tool; public string $note; }
      class Jobs {
        #[Route('/{code}/{page<[0-9]+>}/{rest}', requirements: ['code' => '[a-z]+', 'rest' => '.+'])]
        public function show(string $code, string $page, string $rest, #[MapRequestPayload] Job $job) {
          sink($code . $page . $job->tool);
          sink($rest); // !
          sink($job->note); // !
        }
      }`,
  });
});
