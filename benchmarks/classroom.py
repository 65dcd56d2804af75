"""A class at once, on this machine's loopback: how long users wait, and what memory does.

A user speaks Streamlit's websocket protocol, as a browser does. A wait ends when the whole page
has been sent; fetching Streamlit's own scripts, and drawing, are not included.
"""

import asyncio
import random
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.browser.harness import serving

#: The most expensive link that is not refused, as `benchmarks.work_budget` finds it.
AT_THE_LIMITS = (
    "n=2500&steps=2000&model=net&units=16&view=sweep&runs=4&loss1=probit&opt1=adam&lr1=0.01"
    "&loss2=probit&opt2=momentum&lr2=0.02&loss3=probit&lr3=0.03&loss4=probit&opt4=sgd&lr4=0.04"
)
RATES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.5, 2, 3, 5)


@asynccontextmanager
async def visitor(address):
    """Yields a function that asks for a link's page, and gives the seconds that it took."""
    cached = set()
    async with connect(
        address.replace("http", "ws") + "/_stcore/stream", max_size=None, compression=None
    ) as socket:

        async def ask(query):
            request, start = BackMsg(), time.perf_counter()
            request.rerun_script.query_string = query
            request.rerun_script.cached_message_hashes.extend(cached)
            await socket.send(request.SerializeToString())
            while True:
                reply = ForwardMsg.FromString(await socket.recv())
                assert not reply.delta.new_element.HasField("exception"), reply
                if (
                    reply.metadata.cacheable
                    and reply.delta.new_element.bidi_component.component_name == "connect"
                ):
                    cached.add(reply.hash)
                if reply.WhichOneof("type") == "script_finished":
                    return time.perf_counter() - start

        yield ask


def a_change(rng, seed):
    """A third of the changes draw a sample that nobody has seen; the rest change a rate."""
    seed = rng.randrange(10**6) if rng.random() < 1 / 3 else seed
    return seed, f"v=1&seed={seed}&lr1={rng.choice(RATES)}"


async def student(address, rng, changes):
    await asyncio.sleep(rng.uniform(0, 3))
    start, seed, waits = time.perf_counter(), 1, []
    async with visitor(address) as ask:
        await ask("")
        opening = time.perf_counter() - start
        for _ in range(changes):
            await asyncio.sleep(rng.uniform(2, 6))
            seed, query = a_change(rng, seed)
            waits.append(await ask(query))
    return opening, waits


async def hog(address, waits):
    async with visitor(address) as ask:
        for seed in range(200):
            waits.append(await ask(f"{AT_THE_LIMITS}&seed={seed}"))


async def room(address, size, with_hog=False):
    hog_waits = []
    heavy = asyncio.create_task(hog(address, hog_waits)) if with_hog else None
    everyone = (student(address, random.Random(f"{size} {with_hog} {i}"), 6) for i in range(size))
    openings, waits = zip(*await asyncio.gather(*everyone), strict=True)
    report = f"open {np.percentile(openings, 95):.2f} s, change {np.percentile(waits, 95):.2f} s"
    if heavy:
        while not hog_waits:
            await asyncio.sleep(0.1)
        heavy.cancel()
        report += f"; that visitor's first answer took {hog_waits[0]:.0f} s"
    return report


async def memory(address, process):
    """Ten users at a time make ten changes each, and leave.

    Streamlit keeps up to 128 departed sessions for two minutes, in case they come back.
    """

    async def stay(rng):
        async with visitor(address) as ask:
            seed = 1
            for _ in range(10):
                seed, query = a_change(rng, seed)
                await ask(query + f"&view={rng.choice(['loss', 'error', 'pull', 'landscape'])}")

    for done in range(100, 4001, 100):
        await asyncio.gather(*(stay(random.Random(f"{done} {i}")) for i in range(10)))
        pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
        if done % 500 == 0:
            print(f"memory after {done:>4} changes: {pages * 4096 / 1e6:.0f} MB", flush=True)


async def main():
    wanted = sys.argv[1:] or ["waits", "memory"]
    if "waits" in wanted:
        with serving() as (ours, _), serving("benchmarks/one_slider.py") as (bare, _):
            for address in (ours, bare):  # the lecturer has been there first
                async with visitor(address) as ask:
                    await ask("")
            for size in (30, 100):
                print(f"{size} visitors, 95th percentile: {await room(ours, size)}")
                print(f"  one slider: {await room(bare, size)}", flush=True)
            print(f"30 and one at the limits: {await room(ours, 30, with_hog=True)}")
    if "memory" in wanted:
        with serving() as (ours, process):
            await memory(ours, process)


if __name__ == "__main__":
    asyncio.run(main())
