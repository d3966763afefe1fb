"""Results that are kept between reruns, and long work that shows progress and can be stopped and taken up again."""

import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from svmviz.i18n import _
from svmviz.progress import listening

_Item = TypeVar("_Item", bound=Hashable)
_Result = TypeVar("_Result")

_BEAT = 0.1  # seconds between reports of progress; each is also Streamlit's chance to interrupt


def kept(name: str, identity: Hashable, make: Callable[[], _Result]) -> _Result:
    """The session keeps one result under each name, until the identity changes."""
    key = f"kept:{name}"
    if key not in st.session_state or st.session_state[key][0] != identity:
        st.session_state[key] = identity, make()
    result: _Result = st.session_state[key][1]
    return result


@dataclass
class _Work:
    patience: float  # seconds that it may run before it stops by itself
    results: dict[Any, Any] = field(default_factory=dict)
    stopped: bool = False

    def stop(self) -> None:
        self.stopped = True

    def resume(self) -> None:
        self.stopped, self.patience = False, float("inf")


class _OutOfPatience(Exception):
    pass


def work_through(
    name: str,
    identity: Hashable,
    items: Sequence[_Item],
    measure: Callable[[_Item], _Result],
    patience: float = float("inf"),
) -> dict[_Item, _Result]:
    """Each item's result, as far as the work got. Any other click interrupts it, and loses one item at most."""
    job = kept(name, identity, lambda: _Work(patience))
    place = st.empty()
    if not job.stopped and len(job.results) < len(items):
        with place.container(horizontal=True, vertical_alignment="center"):
            bar = st.progress(len(job.results) / len(items))
            st.button(_("Stop"), key=f"{name}-stop", on_click=job.stop, icon=":material/stop:")
        with suppress(_OutOfPatience):
            _run(job, items, measure, bar)
        place.empty()
    if len(job.results) < len(items):
        with place.container(horizontal=True, vertical_alignment="center"):
            st.caption(_("Stopped after {done} of {total}.").format(done=len(job.results), total=len(items)))
            st.button(_("Carry on"), key=f"{name}-resume", on_click=job.resume, icon=":material/play_arrow:")
    return {item: job.results[item] for item in items if item in job.results}


def _run(job: _Work, items: Sequence[Any], measure: Callable[[Any], Any], bar: Any) -> None:
    began = reported = time.monotonic()

    def report(*_reached: int) -> None:
        nonlocal reported
        if (now := time.monotonic()) - began > job.patience:
            job.stop()
            raise _OutOfPatience
        if now - reported >= _BEAT:
            done, reported = len(job.results), now
            bar.progress(
                done / len(items), _("Measuring {number} of {total}").format(number=done + 1, total=len(items))
            )

    with listening(report):
        for item in items:
            if item not in job.results:
                job.results[item] = measure(item)
