import { checkFiles } from "../project";

const APP = "import os\nfrom fastapi import FastAPI\napp = FastAPI()";

describe("entry points and wrappers in Python", () => {
  it("follows the arguments of a low-level MCP server that a function makes", () =>
    checkFiles({
      "server.py": `import os
from mcp.server import Server

async def _serve():
    disk = Server("disk")

    @disk.call_tool()
    async def call(name: str, arguments: dict):
        os.system("du " + arguments["folder"])  # ! command-injection`,
    }));

  it("follows a gRPC message, with the generated base in the project", () =>
    checkFiles({
      "disk_stubs.py": "class DiskServicer:\n    pass",
      "disk.py": `import os
import disk_stubs

class Disk(disk_stubs.DiskServicer):
    def Usage(self, request, context):
        os.system("du " + request.folder)  # ! command-injection

    def _clean(self, folder):
        os.system("rm " + folder)`,
    }));

  it("calls what is handed to a thread, with its arguments in their places", () =>
    checkFiles({
      "api.py": `${APP}
import asyncio, functools, subprocess, threading
from fastapi.concurrency import run_in_threadpool

def _pack(label, folder):
    os.system("tar cf out.tar " + folder)  # ! command-injection

def _list(label, folder):
    os.system("ls " + folder)

@app.post("/pack")
async def pack(name: str):
    loop = asyncio.get_running_loop()
    await loop.run_in_executor(None, os.system, "du " + name)  # ! command-injection
    await run_in_threadpool(subprocess.run, "du " + name, shell=True)  # ! command-injection
    await run_in_threadpool(subprocess.run, ["du", "--", name])
    await loop.run_in_executor(None, functools.partial(os.remove, "notes/" + name))  # ! path-traversal
    threading.Thread(target=_pack, kwargs={"label": "x", "folder": name}).start()
    threading.Thread(target=_list, args=(name, "docs")).start()`,
    }));

  it("keeps the type of what a context manager yields", () =>
    checkFiles({
      "api.py": `${APP}
import anyio, contextlib, pathlib

@contextlib.asynccontextmanager
async def _scratch():
    yield pathlib.Path("scratch")

@app.get("/note")
async def note(name: str):
    async with _scratch() as folder:
        (folder / name).open()  # ! path-traversal
    await anyio.Path("notes", name).open()  # ! path-traversal`,
    }));

  it("follows a request into Celery's tasks", () =>
    checkFiles({
      "tasks.py": `import os
from celery import shared_task

@shared_task(bind=True)
def _bound(self, unit, folder):
    os.system("du -" + unit)
    os.system("du " + folder)  # ! command-injection

@shared_task
def _packed(unit, folder):
    os.system("du -" + unit)
    os.system("du " + folder)  # ! command-injection

def usage(request):
    _bound.delay("k", request.GET["folder"])
    _packed.apply_async(("k",), {"folder": request.GET["folder"]}, countdown=5)`,
    }));

  it("knows a route that the project's own decorator declares", () =>
    checkFiles({
      "layer.py": `${APP}

def reading(path):
    return app.get("/api" + path, tags=["api"])

def writing(path):
    def decorate(view):
        app.post(path)(view)
        return view
    return decorate

def listed(view):
    app.add_api_route("/" + view.__name__, view)
    return view

def timed(view):
    return view`,
      "disk.py": `import os
from layer import listed, reading, timed, writing

@reading("/notes")
def note(name: str):
    open("notes/" + name)  # ! path-traversal

@writing("/notes")
def remove(name: str):
    os.remove("notes/" + name)  # ! path-traversal

@listed
def folder(name: str):
    os.listdir("notes/" + name)  # ! path-traversal

@timed
def tidy(name: str):
    os.remove("notes/" + name)`,
    }));
});
