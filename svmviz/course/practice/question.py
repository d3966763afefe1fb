"""A practice question: what is given, what is asked, and the worked solution."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from svmviz.arrays import Floats
from svmviz.course.practice.answers import Blank
from svmviz.multiclass.model import Model
from svmviz.picture import plane
from svmviz.picture.diagrams.strategies import draw_diagram
from svmviz.picture.shapes import Line, Picture
from svmviz.picture.style.palette import PaletteChoice, palette_of
from svmviz.scene import Scene


@dataclass(frozen=True, eq=False)
class Question:
    """All its text is plain, and in the language that was current when it was made."""

    text: str
    blanks: Sequence[Sequence[Blank]]  # row by row
    steps: Sequence[str]  # of the worked solution
    asked: Scene  # the plane beside the question, which gives nothing away
    solved: Scene  # and beside the solution
    model: Model | None = None
    table: Sequence[Sequence[str]] = ()  # what is given, under a row of headings
    curves: Sequence[Floats] = ()  # drawn on the solved plane
    needs_plane: bool = False  # whether a printed question is hard to do without it

    @property
    def all_blanks(self) -> list[Blank]:
        return [blank for row in self.blanks for blank in row]

    def plane(self, solved: bool, size: tuple[float, float], palette: PaletteChoice = "light") -> Picture:
        picture = plane.draw(self.solved if solved else self.asked, self.model, size, palette)
        curves = (
            [Line("curve", list(self.curves), palette_of(palette).accent, width=2.0)] if solved and self.curves else []
        )
        return replace(picture, shapes=(*curves, *picture.shapes), x_name="x₁", y_name="x₂")

    def diagram(self, solved: bool, size: tuple[float, float], palette: PaletteChoice = "light") -> Picture | None:
        """Return the strategy's diagram, or None if the question has none. With `solved`, the probe's path is lit.

        A code's matrix is shown only when solved, since it is in the question's table already.
        """
        if not self.model or not len(self.solved.probes) or len(self.solved.classes) == 2:
            return None
        if self.model.rule.diagram == "matrix" and not solved:
            return None
        return draw_diagram(self.solved if solved else self.solved.replace(probes=()), self.model, size, palette)
