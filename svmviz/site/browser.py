"""Answers the page's messages inside the visitor's browser. web/hosts/site/worker.js calls `answer`."""

import json
from collections.abc import Callable
from pathlib import Path

from svmviz.course.lessons import read_lesson
from svmviz.live.launch import launch
from svmviz.live.session import Session
from svmviz.multiclass.training import SIZE_CHECKS
from svmviz.picture.captions import maths
from svmviz.progress import listening
from svmviz.scene import from_dict
from svmviz.site.backends.formulas import Typesetter
from svmviz.site.limits import check_size
from svmviz.site.on_demand import NotDownloaded


class _NoLongerWanted(BaseException):
    """The page no longer wants the reply. This is no fault, so nothing on its way out may catch it."""


def _start() -> Session:
    """Return the visitor's session, with the first scene and the lessons that the builder put into launch.json."""
    maths.outline = Typesetter(Path(__file__).with_name("glyphs.json")).outline
    launch_data = json.loads(Path(__file__).with_name("launch.json").read_bytes())
    launch.static = True
    launch.scene = from_dict(launch_data["scene"]) if launch_data["scene"] else None
    launch.lessons = [read_lesson(bytes.fromhex(contents), name) for name, contents in launch_data["lessons"]]
    SIZE_CHECKS.append(check_size)
    return Session()


_session = _start()


def answer(text: str, should_continue: Callable[[int, int], bool]) -> str:
    """Return the reply to a message, both as JSON; or "stopped"; or "needs HiGHS".

    During long work, `should_continue` is told how many parts are done and how many there are.
    If it returns False, the work stops.
    """

    def hear(done: int, total: int) -> None:
        if not should_continue(done, total):
            raise _NoLongerWanted

    try:
        with listening(hear):
            return _session.handle(json.loads(text))
    except _NoLongerWanted:
        return "stopped"
    except NotDownloaded:
        return "needs HiGHS"
