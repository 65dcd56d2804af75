import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit.testing.v1 import AppTest

from tests.browser.harness import ROOT


def test_a_large_upload_never_touches_the_disk(monkeypatch):
    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="f"; filename="f.csv"\r\n\r\n'
        yield b"1" * 19_000_000
        yield b"\r\n--x--\r\n"

    AppTest.from_file(ROOT / "app.py", default_timeout=60).switch_page("pages/data.py").run()
    monkeypatch.delattr(tempfile, "TemporaryFile")
    parser = MultiPartParser(Headers({"Content-Type": "multipart/form-data; boundary=x"}), body())
    with ThreadPoolExecutor() as thread:  # browser tests may hold this thread's event loop
        assert thread.submit(asyncio.run, parser.parse()).result()["f"].size == 19_000_000
