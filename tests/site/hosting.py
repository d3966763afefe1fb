"""The real static site, built once for each run of the tests, and a plain file server on loopback."""

import fcntl
import gzip
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from svmviz.site.builder import build_site

BASE = "course/svm"  # the sub-path under which the site is served


def built_site(tmp_path_factory):
    """Return the folder of the usual site. The processes of one run share it, so leave it unchanged."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "site" / "svmviz-site.json").exists():
            build_site(shared / "site")
    return shared / "site"


class _Handler(SimpleHTTPRequestHandler):
    """Python's own file server: no compression, and no headers about caching or isolation."""

    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments)

    def translate_path(self, path):
        for base in sorted(self.host.folders, key=len, reverse=True):
            if f"{urlsplit(path).path}/".startswith(f"/{base}/"):
                self.directory = str(self.host.folders[base])
                return super().translate_path(path.removeprefix(f"/{base}"))
        return ""

    def do_GET(self):
        self.host.requests.append(self.path)
        if "/runtime-" in self.path:
            self.host.python_may_load.wait()
        if self.host.offline:
            self.close_connection = True
        elif any(part in self.path for part in self.host.missing):
            self.send_error(404)
        else:
            super().do_GET()

    def log_message(self, *_arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_arguments):
        """A tab that is closed during a download is no fault."""


class FileServer:
    """Serves a site under a sub-path. A test may add `folders`, take files away, or hold Python back."""

    def __init__(self, folder):
        self.folders = {BASE: Path(folder)}
        self.requests = []
        self.missing = []  # a path that holds one of these is not found
        self.offline = False  # every request goes unanswered
        self.python_may_load = threading.Event()
        self.python_may_load.set()
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, self))
        self.origin = f"http://localhost:{self._server.server_port}"
        self.url = f"{self.origin}/{BASE}"

    def gzipped_size(self):
        """Return the bytes of all the files that were asked for and found, each gzipped and counted once."""
        files = set()
        for request in self.requests:
            path = self.folders[BASE] / urlsplit(request).path.removeprefix(f"/{BASE}").strip("/")
            if not any(part in request for part in self.missing):
                files.add(path / "index.html" if path.is_dir() else path)
        return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        return self

    def __exit__(self, *_exception):
        self.python_may_load.set()
        self._server.shutdown()
        self._server.server_close()
