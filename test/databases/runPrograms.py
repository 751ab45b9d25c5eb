"""Reads programs and their inputs as JSON, and writes what each input does to a fresh table."""

import asyncio
import json
import sys
from types import SimpleNamespace


async def reset(program, job):
    for sql in job["reset"]:
        await program["run"](sql)


async def outcome_of(program, value, job):
    try:
        outcome = {"rows": await program["handle"](SimpleNamespace(json={"value": value}))}
    except Exception as error:
        outcome = {"rows": [], "failed": repr(error)}
    table = [list(row) for row in await program["run"](job["dump"])]
    if table != job["users"]:
        await reset(program, job)
    return {**outcome, "table": table}


async def outcomes_of(text, inputs, job):
    program = {}
    exec(text, program)
    await program["start"]()
    try:
        await program["run"](job["create"])
        await reset(program, job)
        return [await outcome_of(program, value, job) for value in inputs]
    finally:
        await program["stop"]()


async def main(job):
    return [await outcomes_of(program["text"], program["inputs"], job) for program in job["programs"]]


json.dump(asyncio.run(main(json.load(sys.stdin))), sys.stdout)
