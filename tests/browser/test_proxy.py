"""Two servers behind nginx, with the configuration in the manual."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from svmviz import load
from tests.browser.driver import App
from tests.browser.server import ROOT, Server, free_port
from tests.browser.test_files import CASES, confirm, upload
from tests.browser.test_hosting import assert_live
from tests.browser.test_pages import download

pytestmark = pytest.mark.proxy


@contextmanager
def nginx(folder, first, second, strip=False):
    port = free_port()
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8"), re.S)[1]
    ours = {":8501": f":{first.port}", ":8502": f":{second.port}", " 8080": f" 127.0.0.1:{port}"}
    site = re.sub("|".join(ours), lambda found: ours[found[0]], site)
    if strip:  # as the manual says
        site = site.replace("location /svm {", "location /svm/ {").replace("http://svmviz;", "http://svmviz/;")
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    log = "log_format routes '$visitor $upstream_addr'; access_log routes.log routes;"
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ {temporary} {site} {log} }}")
    program = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        while not (folder / "nginx.pid").exists():
            assert process.poll() is None
            time.sleep(0.05)
        yield f"http://localhost:{port}/svm"
    finally:
        process.kill()
        process.wait()


def routes(folder):
    found = {}
    for visitor, server in map(str.split, (folder / "routes.log").read_text().splitlines()):
        found.setdefault(visitor, set()).add(server)
    return found


def test_each_visitor_stays_with_one_server_and_can_drag_upload_and_download(new_page, tmp_path):
    with Server(base="svm") as first, Server(base="svm") as second, nginx(tmp_path, first, second) as url:
        tried = set()
        for _visitor in range(30):
            page = new_page()
            page.request.get(f"{url}/_stcore/health")
            visitor = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "svmviz")
            if routes(tmp_path)[visitor] <= tried:
                continue
            app = App(page, url).open()
            assert_live(app)
            upload(app, (CASES / "clean.csv").read_bytes())
            confirm(app).button("Share").click()
            assert download(app, "Download the scene file").labels == load(CASES / "clean.csv").labels
            assert len(routes(tmp_path)[visitor]) == 1
            if len(tried := tried | routes(tmp_path)[visitor]) == 2:
                break
        assert len(tried) == 2


def test_the_plane_is_live_on_every_page_behind_a_proxy_that_strips_its_prefix(page, server, tmp_path):
    with nginx(tmp_path, server, server, strip=True) as url:
        app = App(page, url).open()
        assert_live(app)
        page.get_by_role("link", name="Compare").click()
        expect(page.get_by_test_id("plane")).to_have_count(3)
        page.reload()
        assert_live(app.settle())
        page.goto(f"{url}/embed")
        expect(app.stage).not_to_have_attribute("data-frame", "0")
        expect(page.get_by_test_id("stApp")).to_have_count(0)
