import type { Framework } from "../framework";
import { RUNS_INPUT } from "../shared";

const ANYIO_PROCESS = "anyio.{run_process,open_process}";
const TRIO_PROCESS = "trio.{run_process,lowlevel.open_process}";
const ASYNC_PATH = "{anyio.Path,trio.Path,aiopath.AsyncPath}";
const COMMAND = [0, "command"];

/** What runs a function elsewhere, and the asynchronous twins of the standard library's sinks. */
export const concurrency: Framework = {
  name: "asyncio, AnyIO, Trio and aiofiles",
  aliases: [
    { api: ASYNC_PATH, is: "pathlib.Path" },
    { api: "aiofiles.os", is: "os" },
    { api: "aioshutil", is: "shutil" },
  ],
  sinks: [
    // AnyIO gives a text to the shell, and runs a list as it is.
    { api: ANYIO_PROCESS, kind: "command", argument: COMMAND, when: [{ argument: COMMAND, has: "list", not: true }] },
    { api: TRIO_PROCESS, kind: "command", argument: COMMAND, when: [{ argument: "shell", is: true }] },
    { api: `{${ANYIO_PROCESS},${TRIO_PROCESS}}`, kind: "command", when: [{ has: "list" }, { matches: RUNS_INPUT }] },
    { api: "{aiofiles.open,aiofile.async_open,{anyio,trio}.open_file}", kind: "path", argument: [0, "file"] },
    { api: "aiofiles.os.{remove,unlink,rmdir,mkdir,makedirs,listdir,scandir}", kind: "path" },
    { api: "aiofiles.os.{rename,replace}", kind: "path", argument: [0, 1] },
  ],
  behaviours: [
    { api: ASYNC_PATH, does: "combine" },
    // A generator is taken for a list of what it yields, and as a context manager it yields once.
    { api: "**.__enter__", does: "take", when: [{ argument: "receiver", has: "list" }] },
    { api: "{contextlib.{closing,aclosing,nullcontext},asgiref.sync.{sync_to_async,async_to_sync}}", does: "first" },
    {
      api: "{{anyio,trio}.{to_thread,to_process,from_thread}.{run,run_sync},{anyio,trio}.run,{fastapi,starlette}.concurrency.run_in_threadpool,starlette.background.BackgroundTask,threading.Timer,{gevent,eventlet}.spawn,twisted.**.deferToThread,functools.partial}",
      does: "run",
    },
    { api: "**.{start_soon,call_soon,call_soon_threadsafe,call_later}", does: "run" },
  ],
  examples: [
    {
      rule: "command-injection",
      setup: "import asyncio\nimport os\nimport shlex",
      vulnerable: 'async def usage(request):\n    await asyncio.to_thread(os.system, "du -s " + request.GET["folder"])',
      safe: 'async def usage(request):\n    await asyncio.to_thread(os.system, "du -s -- " + shlex.quote(request.GET["folder"]))',
    },
    {
      rule: "path-traversal",
      setup: "import os\nimport aiofiles",
      vulnerable: 'async def manual(request):\n    return await aiofiles.open("manuals/" + request.GET["name"])',
      safe: 'async def manual(request):\n    return await aiofiles.open("manuals/" + os.path.basename(request.GET["name"]))',
    },
  ],
};
