"""A phone that speaks to a room as its page does, for tests and the benchmark."""

import gzip
import json
import secrets
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect


class Phone:
    def __init__(self, socket):
        self.socket, self.view = socket, None

    async def hear(self):
        message = await self.socket.recv()
        if isinstance(message, str):
            return json.loads(message)
        self.view = json.loads(gzip.decompress(message))
        return {"view": self.view}

    async def until(self, *keys):
        while not (message := await self.hear()).keys() & set(keys):
            pass
        return message

    async def say(self, **message):
        await self.socket.send(json.dumps(message))

    async def answer(self, vote, value):
        await self.say(vote=vote, value=value)
        return await self.until("kept", "refused", "ended")


@asynccontextmanager
async def phone(link, **greeting):
    address = link.replace("http", "ws", 1) + "/live"
    async with connect(address, compression=None, max_size=None, proxy=None) as socket:
        made = Phone(socket)
        await made.say(**greeting or {"device": secrets.token_hex(16)})
        yield made
