"""The primal, the dual and the decision function, with the scene's own numbers."""

from collections.abc import Iterator

from svmviz.analysis.formula_parts import rows_of
from svmviz.analysis.formulas import figures_of, formulas_of
from svmviz.analysis.joint_formulas import duality_gap
from svmviz.analysis.subject import joint_solution_of, solution_of
from svmviz.course.lessons.formulas import mathml
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, group, words
from svmviz.live.pages.content import formula, listing
from svmviz.live.pages.views.subject import Subject, figure
from svmviz.numerals import place, short, whole


def show(subject: Subject) -> Iterator[Control]:
    """Yield the main numbers, and then each formula under its name. A full view also offers their LaTeX."""
    formulas = formulas_of(subject.model, subject.machine)
    tools = _joint_figures(subject) if subject.model.joint else _machine_figures(subject)
    if subject.full:
        latex = "\n".join(f"\\[\n{one}\n\\]" for one in formulas if one)
        tools.append(group("popover", "latex", [listing(latex, "latex", "LaTeX")], "LaTeX"))
    yield subject.toolbar(tools, "formulas")

    last_title = _("Scores: the largest wins") if subject.model.joint else _("Decision function")
    titles = _("Primal"), _("Dual: it meets the primal at the optimum"), last_title
    for name, title, latex in zip(formulas._fields, titles, formulas, strict=True):
        if latex:
            rows = [formula(mathml(row), name, of=index) for index, row in enumerate(rows_of(latex))]
            yield group("column", name, [words(title), *rows], look="programme")


def _machine_figures(subject: Subject) -> list[Control]:
    """Return the machine's w (or ‖w‖, if the kernel is not linear), its b, its margin's width and its duality gap."""
    figures = figures_of(solution_of(subject.machine))
    if figures.w is None:
        w = figure("w", "‖w‖", short(figures.norm))
    else:
        w = figure("w", "w", place(figures.w[0], figures.w[1]))
    return [
        w,
        figure("b", "b", short(figures.bias)),
        figure("width", _("Width 2/‖w‖"), short(figures.width)),
        figure("gap", _("Duality gap"), short(figures.gap, 2)),
    ]


def _joint_figures(subject: Subject) -> list[Control]:
    """Return the main numbers of a joint strategy's solution, each with its label."""
    solution = joint_solution_of(subject.model)
    return [
        figure("objective", _("Objective"), short(solution.objective, 4)),
        figure("support", _("Support vectors"), whole(solution.support.sum())),
        figure("gap", _("Duality gap"), short(duality_gap(solution), 2)),
    ]
