import csv
import os
from pathlib import Path

import pytest

from svmviz import SvmVizError
from svmviz.files import load, points_csv, read, save, write_bytes
from svmviz.files.disk import make_folder
from svmviz.scene import Scene
from tests.files.scenes import EVERY_FIELD


def test_save_and_load(tmp_path):
    save(EVERY_FIELD, tmp_path / "scene.JSON")
    save(EVERY_FIELD, str(tmp_path / "points.csv"))
    assert load(tmp_path / "scene.JSON") == EVERY_FIELD
    table = load(tmp_path / "points.csv")
    assert table.points.tolist() == EVERY_FIELD.points.tolist()
    assert (table.labels, table.x_name) == (("猫", "2", "猫", "0.5"), "length")


def test_csv_is_plain_where_it_can_be():
    scene = Scene([(1.5, -2), (0, 1e-7)], [-1, "猫"])
    assert points_csv(scene) == "\ufeffx,y,class\r\n1.5,-2.0,-1\r\n0.0,1e-07,猫\r\n".encode()


def test_awkward_names_read_back():
    scene = load(Path(__file__).parent / "cases" / "awkward-names.csv")
    assert read(points_csv(scene)).scene == scene


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1+1", "＝1"])
def test_no_formula_runs(name):
    data = points_csv(Scene([(0, 0)], [name], x_name=name))
    header, row = csv.reader(data.decode("utf-8-sig").splitlines())
    assert header[0] == row[2] == "'" + name


@pytest.mark.parametrize("name", ["a;=1+1", "a|=1+1", "a =1+1"])
def test_a_name_with_another_separator_is_quoted(name):
    scene = Scene([(0, 0)], [name], x_name=name, y_name="c#b")
    assert points_csv(scene).decode("utf-8-sig") == f'"{name}",\'c#b,class\r\n0.0,0.0,"{name}"\r\n'
    assert read(points_csv(scene)).scene == scene


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "scene.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SvmVizError, match="No space left"):
        save(EVERY_FIELD, path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("scene.json", "old")]


def test_writing_keeps_links_and_permissions(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_bytes(link, b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)


@pytest.mark.parametrize("name", ["missing/scene.json", "folder.json", "nul\0.json", "x" * 300 + ".json"])
def test_impossible_paths(tmp_path, name):
    (tmp_path / "folder.json").mkdir()
    with pytest.raises(SvmVizError, match="Cannot write"):
        save(EVERY_FIELD, tmp_path / name)
    with pytest.raises(SvmVizError, match="Cannot read"):
        load(tmp_path / name)


def test_a_folder_is_made_or_refused(tmp_path):
    assert make_folder(tmp_path / "a" / "b").is_dir()
    (tmp_path / "file").touch()
    with pytest.raises(SvmVizError, match="Cannot make the folder"):
        make_folder(tmp_path / "file")


def test_wrong_arguments(tmp_path):
    with pytest.raises(SvmVizError, match=r"\.json for the scene"):
        save(EVERY_FIELD, tmp_path / "scene.png")
    with pytest.raises(SvmVizError, match="a Scene and then a path"):
        save(tmp_path / "scene.json", EVERY_FIELD)
    with pytest.raises(SvmVizError, match="Give a path"):
        load(None)
