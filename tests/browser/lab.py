"""A real JupyterLab, with settings and files of its own, and a notebook open in it."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

from tests.browser.harness import ROOT, App, free_port, wait_for

SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True},
}


@contextmanager
def jupyterlab(folder, cells):
    """Yields the address of a notebook with these cells."""
    for name, values in SETTINGS.items():
        file = folder / "config/lab/user-settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(
        cells=[*map(nbformat.v4.new_code_cell, cells)], metadata=kernel
    )
    nbformat.write(notebook, folder / "trial.ipynb")
    port, token = free_port(), secrets.token_hex()
    places = {f"JUPYTER_{x.upper()}_DIR": str(folder / x) for x in ("config", "data", "runtime")}
    places |= {"IPYTHONDIR": str(folder / "ipython"), "PYTHONPATH": str(ROOT)}
    flags = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--log-level=ERROR",
    ]
    flags += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    flags += ["--ServerApp.tornado_settings={'page_config_data': {'buildAvailable': False}}"]
    process = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *flags],
        cwd=folder,
        env=os.environ | places | {"JUPYTER_TOKEN": token},
    )
    try:
        wait_for(f"http://127.0.0.1:{port}/api")
        yield f"http://127.0.0.1:{port}/lab/tree/trial.ipynb?token={token}"
    finally:
        process.terminate()
        process.wait()


class Lab:
    def __init__(self, page, address):
        self.page, self.cells = page, page.locator(".jp-Notebook .jp-CodeCell")
        page.goto(address)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )

    def command(self, name, **arguments):
        script = "([name, given]) => jupyterapp.commands.execute(name, given).then(() => {})"
        self.page.evaluate(script, [name, arguments])

    def widget(self, cell):
        """With the means that the app's tests have, held to one cell."""
        widget = Widget(self.page, "")
        widget.root = self.cells.nth(cell).locator(".lp-widget")
        widget.player = widget.root.get_by_test_id("player")
        widget.cards = widget.root.get_by_test_id("card")
        widget.root.scroll_into_view_if_needed()
        return widget

    def printed(self, code):
        """What the kernel prints for this."""
        script = """async (code) => {
            let text = "";
            const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
            const asked = kernel.requestExecute({code});
            asked.onIOPub = ({content}) => void (text += content.text ?? content.evalue ?? "");
            await asked.done;
            return text.trim();
        }"""
        return self.page.evaluate(script, f"print({code})")


class Widget(App):
    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def type(self, slider, text):
        self.root.get_by_label(f"Exact value: {slider}").fill(text)
        self.page.keyboard.press("Enter")

    def settle(self):
        expect(self.player).to_have_attribute("data-live", "true")
