"""A real JupyterLab on a free loopback port, with settings of its own, and a notebook in it as a person uses it."""

import os
import secrets
import subprocess
import sys
import time
import urllib.request

import nbformat
from playwright.sync_api import expect

from tests.browser.driver import App
from tests.browser.server import ROOT, free_port


class Lab:
    def __init__(self, folder):
        self.folder, self.port, self.token = folder, free_port(), secrets.token_hex()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | {name: str(self.folder / f".{name.lower()}") for name in own}
        options = [
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={self.port}", "--expose-app-in-browser"),
            # These three would ask the internet.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",
        ]
        settings = self.folder / ".jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        self.log = self.folder / ".log"
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *options],
                cwd=self.folder,
                env=environment | {"JUPYTER_TOKEN": self.token, "PYTHONPATH": str(ROOT)},
                stdout=log,
                stderr=log,
            )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _attempt in range(900):
            assert self.process.poll() is None, self.log.read_text()
            try:
                direct.open(f"{self.url}/api", timeout=5).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.__exit__()
        raise TimeoutError("JupyterLab did not start")

    def __exit__(self, *_exception):
        self.process.terminate()  # so that it ends its kernels
        self.process.wait()

    def open(self, page, name, *cells):
        """A notebook, written anew if cells are given."""
        path = self.folder / f"{name}.ipynb"
        if cells:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
            code = list(map(nbformat.v4.new_code_cell, cells))
            nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), path)
        page.goto(f"{self.url}/lab/workspaces/{name}/tree/{path.name}?token={self.token}")
        return Notebook(page, path).ready()


class Notebook:
    def __init__(self, page, path):
        self.page, self.path = page, path
        self.cells = page.locator(".jp-Notebook .jp-Cell")

    def ready(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=90_000)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
        return self

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, given]) => jupyterapp.commands.execute(name, given).then(() => {})", [name, arguments]
        )

    def start(self, number):
        self.cells.nth(number).locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")

    def run(self, number):
        """Run a cell, and return what it printed."""
        prompt = self.cells.nth(number).locator(".jp-InputPrompt")
        last = prompt.text_content()
        self.start(number)
        expect(prompt).not_to_have_text(last)
        expect(prompt).not_to_contain_text("*", timeout=90_000)
        return self.output(number).text_content().strip()

    def output(self, number):
        return self.cells.nth(number).locator(".jp-OutputArea")

    def widget(self, number):
        return Widget(self.page, self.cells.nth(number).get_by_test_id("playground")).settle()

    def saved(self):
        self.command("docmanager:save")
        return nbformat.read(self.path, as_version=4)


class Widget(App):
    def __init__(self, page, root):
        self.page, self.root = page, root
        self.stage, self.plane = root.get_by_test_id("stage"), root.get_by_test_id("plane")

    def settle(self, stage=True):
        self.plane.scroll_into_view_if_needed()
        expect(self.stage).to_have_attribute("data-busy", "false")
        return self

    def control(self, name):
        return self.root.locator(f"[data-setting={name}]").locator("visible=true")
