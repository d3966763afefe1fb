"""`svmviz site`: what it fetches, what it writes, and what it leaves alone."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from svmviz import Scene, SvmVizError, save
from svmviz.cli import main
from svmviz.site import parts, runtime
from svmviz.site.folder import LIST, write_site
from tests.site.hosting import built_site

ROOT = Path(__file__).parents[2]
ARCHIVE = b"the right contents"
PART = replace(parts.PARTS[0], sha256=hashlib.sha256(ARCHIVE).hexdigest())


@pytest.fixture
def fake_npm(tmp_path, monkeypatch):
    """An empty cache, and a PATH that holds only an `npm` whose shell script the test gives."""
    monkeypatch.setenv("SVMVIZ_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "npm").write_text(f"#!/bin/sh\nfor folder; do :; done\n{script}\n", encoding="utf-8")
        (tmp_path / "npm").chmod(0o755)

    return install


def test_a_download_is_kept_and_a_damaged_copy_is_fetched_again(fake_npm):
    fake_npm(f'printf "{ARCHIVE.decode()}" > "$folder/part.tgz"')
    said = []
    kept = parts.fetch(PART, said.append)
    assert parts.fetch(PART, said.append) == kept
    assert said == [f"Downloading pyodide {PART.version}…"]
    kept.write_bytes(b"damaged")
    assert parts.fetch(PART, said.append).read_bytes() == ARCHIVE


def test_prepared_files_that_were_damaged_in_the_cache_are_made_again(fake_npm, monkeypatch):
    monkeypatch.setattr(parts, "unpack", lambda folder, _report: (folder / "packages").mkdir(parents=True))
    monkeypatch.setattr(runtime, "_licences", lambda _parts: {})
    monkeypatch.setattr(runtime, "_public_files", lambda *_folders: {"python.bin": b"whole"})
    said = []
    prepared = runtime.runtime_folder(said.append) / "public" / "python.bin"
    runtime.runtime_folder(said.append)
    assert len(said) == 1
    prepared.write_bytes(b"half")
    runtime.runtime_folder(said.append)
    assert prepared.read_bytes() == b"whole"


def test_a_download_with_another_hash_is_refused_and_not_kept(fake_npm):
    fake_npm('printf other > "$folder/part.tgz"')
    with pytest.raises(SvmVizError, match=r"pyodide .* its hash differs"):
        parts.fetch(PART, print)
    assert list(parts.cache_folder().iterdir()) == []


def test_a_failed_download_gives_the_tools_own_reason(fake_npm):
    fake_npm("echo 'npm error code ENOTFOUND' >&2; exit 1")
    with pytest.raises(SvmVizError, match=r"npm could not download pyodide .* ENOTFOUND"):
        parts.fetch(PART, print)


def test_a_missing_program_is_named(fake_npm, tmp_path, monkeypatch, capsys):
    assert main(["site", "-o", str(tmp_path / "site")]) == 1
    assert "needs Node.js, and `node` was not found" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
    with pytest.raises(SvmVizError, match="`npm` was not found"):
        parts.fetch(PART, print)
    monkeypatch.setattr(parts, "find_spec", lambda _name: None)
    with pytest.raises(SvmVizError, match="needs pip"):
        parts.fetch(parts.PARTS[-1], print)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_new_build_removes_only_what_the_old_one_wrote(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "files/a/x": b"x", "files/b/y": b"y", "files/c/z": b"z"}, {})
    own = {"notes.pdf": b"mine", "files/b/handout": b"mine", "files/c/z": b"edited"}
    for name, text in own.items():
        (tmp_path / name).write_bytes(text)
    new = {"index.html": b"2", "files/d/x": b"x"}
    write_site(tmp_path, new, {})
    assert contents(tmp_path) == new | own
    assert not (tmp_path / "files" / "a").exists()


@pytest.mark.parametrize("name", ["index.html", LIST])
@pytest.mark.parametrize("built_before", [False, True])
def test_a_file_in_the_way_stops_the_build_before_anything_is_written(tmp_path, name, built_before):
    if built_before:
        write_site(tmp_path, {"index.html": b"1"}, {})
    (tmp_path / name).write_bytes(b"my home page")
    before = contents(tmp_path)
    with pytest.raises(SvmVizError, match=f"{name} is in the way"):
        write_site(tmp_path, {"files/a": b"a", "index.html": b"2"}, {})
    assert contents(tmp_path) == before
    assert (tmp_path / name).read_bytes() == b"my home page"


def test_the_list_cannot_have_a_file_outside_the_folder_removed(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "thesis").write_bytes(b"mine")
    written = {"../thesis": hashlib.sha256(b"mine").hexdigest()}
    (tmp_path / "site" / LIST).write_text(json.dumps({"written": written}))
    write_site(tmp_path / "site", {"index.html": b"1"}, {})
    assert (tmp_path / "thesis").exists()


def test_a_file_as_the_folder_is_refused(tmp_path):
    (tmp_path / "site").write_bytes(b"")
    with pytest.raises(SvmVizError, match="Cannot write"):
        write_site(tmp_path / "site", {"index.html": b"1"}, {})


@pytest.mark.node
def test_what_the_site_could_not_show_is_refused_at_build_time(tmp_path, capsys):
    points = np.random.default_rng(0).normal(size=(2001, 2))
    save(Scene(points, np.arange(2001) % 2), tmp_path / "large.json")
    assert main(["site", str(tmp_path / "large.json"), "-o", str(tmp_path / "site")]) == 1
    assert "up to 2000 points, and there are 2001" in capsys.readouterr().err
    (tmp_path / "mine.toml").write_text("version = 1\nid = 'mine'\n", encoding="utf-8")
    assert main(["site", "--lessons", str(tmp_path / "mine.toml"), "-o", str(tmp_path / "site")]) == 1
    assert "mine.toml" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.node
@pytest.mark.timeout(600)
def test_the_site_carries_every_licence_and_no_path_of_this_computer(tmp_path_factory):
    site = built_site(tmp_path_factory)
    linked = set(re.findall(r'href="\.\./licences/([^"]+)"', (site / "about" / "index.html").read_text("utf-8")))
    assert linked == {path.name for path in (site / "licences").iterdir()}
    assert linked > {f"{part.name}.txt" for part in parts.PARTS} | {"plotly.txt", "python.txt"}
    assert all((site / "licences" / name).stat().st_size > 400 for name in linked)
    assert b"LESSER GENERAL PUBLIC LICENSE" in (site / "licences" / "geos-wasm.txt").read_bytes()
    assert not [name for name, data in contents(site).items() if f"{ROOT}/svmviz".encode() in data]


@pytest.mark.workflow
def test_actionlint_accepts_the_workflow():
    program = shutil.which("actionlint") or shutil.which("actionlint", path=Path(sys.prefix, "actionlint", "bin"))
    assert program, "actionlint is not installed. With CI set, tools/prepare_tests.sh installs it."
    done = subprocess.run([program, ROOT / ".github" / "workflows" / "pages.yml"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
