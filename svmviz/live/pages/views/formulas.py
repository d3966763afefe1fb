"""The primal, the dual and the decision function, with the scene's own numbers."""

from collections.abc import Iterator

from svmviz.analysis.formula_parts import rows_of
from svmviz.analysis.formulas import formulas_of, summary_of
from svmviz.analysis.joint_formulas import duality_gap
from svmviz.analysis.subject import joint_solution_of, solution_of
from svmviz.course.lessons.formulas import mathml
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, group, words
from svmviz.live.pages.content import formula, listing
from svmviz.live.pages.views.subject import Subject, labelled_number
from svmviz.numerals import place, short, whole


def show(subject: Subject) -> Iterator[Control]:
    """Yield the main numbers, and then each formula under its name. A full view also offers their LaTeX."""
    formulas = formulas_of(subject.model, subject.machine)
    tools = _joint_numbers(subject) if subject.model.joint else _machine_numbers(subject)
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


def _machine_numbers(subject: Subject) -> list[Control]:
    """Return the machine's w (or ‖w‖, if the kernel is not linear), its b, its margin's width and its duality gap."""
    summary = summary_of(solution_of(subject.machine))
    if summary.w is None:
        w = labelled_number("w", "‖w‖", short(summary.norm))
    else:
        w = labelled_number("w", "w", place(summary.w[0], summary.w[1]))
    return [
        w,
        labelled_number("b", "b", short(summary.bias)),
        labelled_number("width", _("Width 2/‖w‖"), short(summary.width)),
        labelled_number("gap", _("Duality gap"), short(summary.gap, 2)),
    ]


def _joint_numbers(subject: Subject) -> list[Control]:
    """Return the main numbers of a joint strategy's solution, each with its label."""
    solution = joint_solution_of(subject.model)
    return [
        labelled_number("objective", _("Objective"), short(solution.objective, 4)),
        labelled_number("support", _("Support vectors"), whole(solution.support.sum())),
        labelled_number("gap", _("Duality gap"), short(duality_gap(solution), 2)),
    ]
