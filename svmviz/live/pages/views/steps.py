"""Textbook SMO and chunking, one step at a time. The player is web/panels/player.js."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from svmviz.analysis.notation import PLAIN
from svmviz.analysis.steps import default_objective, textbook_solver, textbook_trace
from svmviz.analysis.subject import solution_of
from svmviz.i18n import _, ngettext
from svmviz.live.controls.kinds import Control, control
from svmviz.live.pages.content import emphasized, picture, prose
from svmviz.live.pages.views.subject import ROW, Subject, chart_control, problem_digest
from svmviz.multiclass.machine import Machine
from svmviz.numerals import short
from svmviz.picture.charts.steps import draw_step, steps_chart
from svmviz.registry import SETTINGS
from svmviz.svm.binary import MAX_GAP, TEXTBOOK_SOLVERS
from svmviz.svm.trace import Trace

_PLANE_SHARE = 0.6  # of a wide view's width
_STACKED_CURVES_HEIGHT = 185  # pixels
_MIN_PLANE_HEIGHT = 260


class _Recording(NamedTuple):
    trace: Trace
    optimum: float  # the default solver's objective

    @property
    def last(self) -> int:
        return len(self.trace.steps) - 1


@lru_cache(maxsize=4)
def _recording(machine: Machine, solver: str) -> _Recording:
    """Run the solver on one machine's problem, and return the record of its steps.

    The cache only saves time while the player runs. Another process would record the same steps.
    """
    return _Recording(textbook_trace(machine, solver), default_objective(machine))


def show(subject: Subject) -> Iterator[Control]:
    """Yield the player, a sentence about the step, the plane at that step, and the curves so far."""
    if subject.model.joint:
        yield from subject.not_for_joint()
        return

    solver = textbook_solver(str(subject.context.local.get("solver", subject.scene.settings.solver)))
    recording = _recording(subject.machine, solver)
    problem_id = problem_digest(subject.scene, subject.machine.name, solver)
    step = _step_of(subject, problem_id, recording.last)
    draw = partial(draw_step, subject.scene, subject.model, subject.machine, recording.trace.steps[step])
    chart_in = partial(steps_chart, recording.trace, step, recording.optimum)

    tools = [_player(problem_id, step, recording.last)]
    if subject.full:
        options = {name: _(SETTINGS["solver"].options[name]) for name in TEXTBOOK_SOLVERS}
        tools.append(control("choice", "solver", "", solver, options=options, local=True, spoken=_("Solver")))
    yield subject.toolbar(tools, "steps", lambda palette: partial(draw, palette=palette), chart_in)
    sentence = _ending(subject, recording) if step == recording.last else _commentary(subject, recording, step)
    yield prose(emphasized(sentence), "commentary", look="commentary")

    chart = chart_in(subject.palette)
    if subject.wide:
        plane_height = subject.height - 2.3 * ROW
        curves_height = plane_height
    else:
        chart = replace(chart, columns=2)
        curves_height = _STACKED_CURVES_HEIGHT
        plane_height = max(subject.height - 2.4 * ROW - curves_height, _MIN_PLANE_HEIGHT)
    drawn = draw(subject.plane_size(_PLANE_SHARE, plane_height), subject.palette)
    plane = picture(drawn, "steps-plane", _("The boundary at this step, with the points just solved"))
    curves = chart_control(chart, "steps", curves_height, subject.scene)
    yield subject.beside((plane, _PLANE_SHARE), (curves, 1 - _PLANE_SHARE))


def _step_of(subject: Subject, problem_id: str, last: int) -> int:
    """Return the step that the player has asked for. Another problem or another solver starts at step 0."""
    match subject.context.local.get("player"):
        case {"problem_id": its_problem, "step": int(step)} if its_problem == problem_id:
            return min(max(step, 0), last)
        case _:
            return 0


def _player(problem_id: str, step: int, last: int) -> Control:
    words = {"reset": _("Reset"), "back": _("Back"), "play": _("Play"), "pause": _("Pause"), "step": _("Step")}
    more = {"local": True, "last": last, "words": words}
    return Control("player", "player", value={"problem_id": problem_id, "step": step}, more=more)


def _commentary(subject: Subject, recording: _Recording, step: int) -> str:
    """Return a sentence on what the solver changed in this step, and on the KKT violation that is left."""
    if step == 0:
        return _("**Step 0 of {last}.** Every α is zero, so there is no boundary yet.").format(last=recording.last)
    before = recording.trace.steps[step - 1]
    after = recording.trace.steps[step]
    facts = {"step": step, "last": recording.last, "violation": short(after.violation)}
    if len(after.working) == 2:
        first, second = (
            f"α{PLAIN.below(subject.machine.indices[i] + 1)} = {short(before.alpha[i])} → {short(after.alpha[i])}"
            for i in after.working
        )
        text = _("**Step {step} of {last}** changed the pair {first} and {second}. KKT violation: {violation}.")
        return text.format(first=first, second=second, **facts)
    text = _("**Step {step} of {last}** solved {size} points, and {kept} have α > 0. KKT violation: {violation}.")
    return text.format(size=len(after.working), kept=(after.alpha > 0).sum(), **facts)


def _ending(subject: Subject, recording: _Recording) -> str:
    """Return a sentence on how the recorded solver ended, compared with the default solver's optimum."""
    reached = recording.trace.steps[-1].objective
    optimum = recording.optimum
    if not recording.trace.converged:
        text = _("**The budget ran out** after {count} steps, at {reached}; the default solver reaches {optimum}.")
    elif solution_of(subject.machine).convex or abs(reached - optimum) <= MAX_GAP * abs(optimum):
        text = ngettext(
            "**Optimum reached** in {count} step: {reached}. The default solver finds {optimum}.",
            "**Optimum reached** in {count} steps: {reached}. The default solver finds {optimum}.",
            recording.last,
        )
    else:
        text = _("**A KKT point** at {reached}, but the default solver finds {optimum}: this problem is not convex.")
    return text.format(count=recording.last, reached=short(reached, 6), optimum=short(optimum, 6))
