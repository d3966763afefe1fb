"""The real server, in a process of its own on a free loopback port."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`command` is what follows the Python interpreter; {port} in it is filled in."""

    def __init__(self, *arguments, command=("-m", "svmviz", "--port", "{port}", "--no-browser"), base="", folder=ROOT):
        self.port, self.folder = free_port(), folder
        self.url = f"http://localhost:{self.port}/{base}".rstrip("/")
        self.socket_url = f"ws{self.url.removeprefix('http')}/_svmviz/socket"
        self.command = [sys.executable, *(word.format(port=self.port) for word in command), *map(str, arguments)]
        self.environment = os.environ | ({"STREAMLIT_SERVER_BASE_URL_PATH": base} if base else {})

    def start(self):
        self.log = tempfile.TemporaryFile()  # noqa: SIM115 (closed in stop)
        self.process = subprocess.Popen(
            self.command, cwd=self.folder, env=self.environment, stdout=self.log, stderr=self.log
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _attempt in range(600):
            assert self.process.poll() is None, self.output()
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=5).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.stop()
        raise TimeoutError("the server did not start")

    def stop(self, *_exception):
        self.process.kill()
        self.process.wait()
        self.log.close()

    __enter__, __exit__ = start, stop

    def output(self):
        return os.pread(self.log.fileno(), 1_000_000, 0).decode()
