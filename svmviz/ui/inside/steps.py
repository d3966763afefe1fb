"""Textbook SMO and chunking, one step at a time."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from svmviz.analysis.notation import PLAIN
from svmviz.i18n import _, ngettext
from svmviz.live.models import model_of
from svmviz.numerals import short
from svmviz.picture.charts.steps import draw_step, steps_chart
from svmviz.registry import SETTINGS
from svmviz.svm.binary import MAX_GAP, TEXTBOOK_SOLVERS
from svmviz.svm.trace import Trace, trace
from svmviz.ui.inside.figures import downloads, show_chart, show_steadily, still_figure
from svmviz.ui.inside.subject import HEIGHT, Subject
from svmviz.ui.inside.work import kept
from svmviz.ui.widgets import palette

_TICK = 0.6  # seconds
_FIGURES = HEIGHT - 85  # pixels, under the player's two rows


@dataclass
class _Player:
    trace: Trace
    at: int = 0
    playing: bool = False

    @property
    def last(self) -> int:
        return len(self.trace.steps) - 1

    def go(self, step: int) -> None:
        self.at, self.playing = min(max(step, 0), self.last), False

    def follow_slider(self) -> None:
        self.go(st.session_state["steps-at"])

    def toggle(self) -> None:
        self.at, self.playing = 0 if self.at == self.last else self.at, not self.playing

    def tick(self) -> None:
        """Late steps change little, so play speeds up, and the longest trace ends in about a minute."""
        self.at = min(self.at + 1 + self.at // 16, self.last)
        self.playing = self.at < self.last


def show(subject: Subject, stacked: bool = False) -> None:
    """`stacked` puts the plane above its curves, for a narrow column."""
    solution, own = subject.solution, subject.scene.settings.solver
    solver = st.session_state.get("steps-solver", own if own in TEXTBOOK_SOLVERS else "smo")
    with subject.toolbar:
        names = {name: _(SETTINGS["solver"].options[name]) for name in TEXTBOOK_SOLVERS}
        st.segmented_control(
            _("Solver"),
            list(names),
            default=solver,
            format_func=names.__getitem__,
            key="steps-solver",
            required=True,
            label_visibility="collapsed",
        )
    with st.spinner(_("Solving…")):
        recording = partial(trace, solution.X, solution.y, solution.C, solution.f.kernel, solver)
        player = kept("steps", (subject.identity(solver="auto"), solver), lambda: _Player(recording()))
        by_default = model_of(subject.scene.replace(solver="auto"))
    optimum = by_default.machines[subject.model.machines.index(subject.machine)].objective
    st.fragment(_play, run_every=_TICK if player.playing else None)(subject, player, optimum, player.playing, stacked)


def _play(subject: Subject, player: _Player, optimum: float, timed: bool, stacked: bool) -> None:
    """Only a run of the whole page can start or stop the timer."""
    if player.playing and timed:
        player.tick()
    if player.playing != timed:
        st.rerun()
    draw = partial(draw_step, subject.scene, subject.model, subject.machine, player.trace.steps[player.at])
    chart = partial(steps_chart, player.trace, player.at, optimum)
    with st.container(horizontal=True, vertical_alignment="center", key="player"):
        _buttons(player)
        if not stacked:
            downloads("steps", lambda colours: partial(draw, palette=colours), chart, disabled=player.playing)
    st.markdown(_ending(subject, player, optimum) if player.at == player.last else _commentary(subject, player))
    plane, curves = (st.container(), st.container()) if stacked else st.columns((3, 2), gap="medium")
    width, height, of_curves = (500, 350, 190) if stacked else (590, _FIGURES, _FIGURES - 16)
    with plane:
        figure = still_figure(draw((width, height - 70), palette()))
        show_steadily(figure, "steps-plane", height, _("The boundary at this step, with the points just solved"))
    with curves:
        show_chart(replace(chart(palette()), columns=2 if stacked else 1), "steps", of_curves, show_steadily)


def _buttons(player: _Player) -> None:
    start, end = player.at == 0, player.at == player.last
    st.button(_("Reset"), "steps-reset", on_click=player.go, args=(0,), icon=":material/replay:", disabled=start)
    back, forth = (lambda: player.go(player.at - 1)), (lambda: player.go(player.at + 1))
    st.button(_("Back"), "steps-back", on_click=back, icon=":material/skip_previous:", disabled=start)
    name, icon = (_("Pause"), ":material/pause:") if player.playing else (_("Play"), ":material/play_arrow:")
    st.button(name, "steps-play", on_click=player.toggle, icon=icon, type="primary", width=96)
    st.button(_("Step"), "steps-step", on_click=forth, icon=":material/skip_next:", disabled=end)
    if player.playing:  # a slider would report its own last place back, and stop the play
        st.progress(player.at / player.last)
    elif player.last:
        st.session_state["steps-at"] = player.at
        st.slider(
            _("Step"), 0, player.last, key="steps-at", on_change=player.follow_slider, label_visibility="collapsed"
        )


def _commentary(subject: Subject, player: _Player) -> str:
    if player.at == 0:
        return _("**Step 0 of {last}.** Every α is zero, so there is no boundary yet.").format(last=player.last)
    before, now = player.trace.steps[player.at - 1 : player.at + 1]
    where = {"step": player.at, "last": player.last, "violation": short(now.violation)}
    if len(now.working) == 2:
        names = [f"α{PLAIN.below(row + 1)}" for row in subject.machine.indices[now.working]]
        first, second = (
            f"{name} = {short(before.alpha[i])} → {short(now.alpha[i])}"
            for name, i in zip(names, now.working, strict=True)
        )
        text = _("**Step {step} of {last}** changed the pair {first} and {second}. KKT violation: {violation}.")
        return text.format(first=first, second=second, **where)
    text = _("**Step {step} of {last}** solved {size} points, and {kept} have α > 0. KKT violation: {violation}.")
    return text.format(size=len(now.working), kept=(now.alpha > 0).sum(), **where)


def _ending(subject: Subject, player: _Player, optimum: float) -> str:
    reached = player.trace.steps[-1].objective
    if not player.trace.converged:
        text = _("**The budget ran out** after {count} steps, at {reached}; the default solver reaches {optimum}.")
    elif subject.solution.convex or abs(reached - optimum) <= MAX_GAP * abs(optimum):
        text = ngettext(
            "**Optimum reached** in {count} step: {reached}. The default solver finds {optimum}.",
            "**Optimum reached** in {count} steps: {reached}. The default solver finds {optimum}.",
            player.last,
        )
    else:
        text = _("**A KKT point** at {reached}, but the default solver finds {optimum}: this problem is not convex.")
    return text.format(count=player.last, reached=short(reached, 6), optimum=short(optimum, 6))
