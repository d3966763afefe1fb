"""Long work in short slices, which the user can stop and carry on. See web/panels/work.js.

The results so far are a local value of the panel, so the browser holds them and any process can continue. Each
request measures a few more items. The browser shows the reply, and sends its results back with the next request.
"""

import math
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import Field

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control
from svmviz.progress import listening
from svmviz.scene.validation import Document, checked

SLICE_SECONDS = 0.4  # After this time a request starts no further item.
_LOCAL_NAME = "work"

_Item = TypeVar("_Item", bound=Hashable)


class _Saved(Document):
    """What the browser holds between two requests."""

    problem_id: str  # The results are thrown away when this changes.
    # For each item so far, its numbers (None stands for nan), or the reason why it could not be measured.
    results: list[list[float | None] | str] = Field(default=[])
    seconds: float = 0.0  # that the work has taken
    stopped: bool = False
    resumed: bool = False  # The user has pressed Carry on, so there is no time limit any more.


@dataclass(frozen=True)
class Work(Generic[_Item]):
    """How far the work has come."""

    results: dict[_Item, list[float]]
    refusals: dict[_Item, str]
    running: bool
    control: Control  # the progress bar with Stop, or Carry on; it shows nothing once the work is done


class _OutOfTime(Exception):
    """The work has reached its time limit, perhaps in the middle of an item."""


def work_through(
    context: Context,
    problem_id: str,
    items: Sequence[_Item],
    measure: Callable[[_Item], Sequence[float]],
    time_limit: float = math.inf,
) -> Work[_Item]:
    """Measure the next few items, and return all the results so far. `problem_id` must change whenever they would.

    Work with a `time_limit` is of less importance than the rest of its panel. It lets the first reply go without
    measuring anything, and it stops by itself after so many seconds.
    """
    saved = _saved(context, problem_id)
    if saved is None:
        saved = _Saved(problem_id=problem_id)
        waits = math.isfinite(time_limit)
    else:
        waits = saved.stopped
    if not waits:
        saved = _one_slice(saved, items, measure, math.inf if saved.resumed else time_limit)

    results = {}
    refusals = {}
    for item, result in zip(items, saved.results, strict=False):
        if isinstance(result, str):
            refusals[item] = result
        else:
            results[item] = [math.nan if value is None else value for value in result]
    running = len(saved.results) < len(items) and not saved.stopped
    return Work(results, refusals, running, _control(saved, len(items)))


def _saved(context: Context, problem_id: str) -> _Saved | None:
    """Return what the browser holds, unless it belongs to another problem."""
    held = context.local.get(_LOCAL_NAME)
    if not isinstance(held, dict) or held.get("problem_id") != problem_id:
        return None
    return checked(_Saved, held, _LOCAL_NAME)


def _one_slice(
    saved: _Saved, items: Sequence[_Item], measure: Callable[[_Item], Sequence[float]], time_limit: float
) -> _Saved:
    """Measure the next items for about SLICE_SECONDS, and return `saved` with their results added.

    An item that is refused has the reason as its result. The work is stopped once all its slices together have taken
    `time_limit` seconds.
    """
    began = time.monotonic()
    results = list(saved.results)
    stopped = False

    def check_the_time(_done: int, _total: int) -> None:
        if saved.seconds + time.monotonic() - began > time_limit:
            raise _OutOfTime

    for item in items[len(results) :]:
        try:
            with listening(check_the_time):
                results.append([float(value) if math.isfinite(value) else None for value in measure(item)])
        except SvmVizError as refusal:
            results.append(str(refusal))
        except _OutOfTime:
            stopped = True
        if stopped or time.monotonic() - began >= SLICE_SECONDS:
            break

    if results == saved.results and not stopped:
        return saved
    seconds = saved.seconds + time.monotonic() - began
    return saved.model_copy(update={"results": results, "seconds": seconds, "stopped": stopped})


def _control(saved: _Saved, total: int) -> Control:
    """Return the progress bar with its Stop button. Its value is `saved`, which the browser keeps and sends back."""
    done = min(len(saved.results), total)
    words = {
        "measuring": _("Measuring {number} of {total}").format(number=done + 1, total=total),
        "stopped": _("Stopped after {done} of {total}.").format(done=done, total=total),
        "stop": _("Stop"),
        "resume": _("Carry on"),
    }
    more = {"local": True, "done": done, "total": total, "words": words}
    return Control("work", _LOCAL_NAME, value=saved.model_dump(), more=more)
