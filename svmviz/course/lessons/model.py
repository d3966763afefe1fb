"""What a lesson is made of. These classes are the file format: each field is a key."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, model_validator

from svmviz.course.lessons.claims import Claim, Claims, Ordinal, Table
from svmviz.course.lessons.scenes import Changes, changed
from svmviz.course.lessons.text import Text
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import Scene, values

VERSION = 1

# What a learner may be given to work with: the stage's tools and sliders, own lines, and other settings.
TOOLS = ("move", "add", "erase", "relabel", "probe")
SLIDERS = ("C", "gamma", "positive_weight")
CHOICES = ("strategy", "kernel", "degree", "ties", "tree", "order")
CONTROLS = (*TOOLS, "lines", *SLIDERS, *CHOICES)
# What may stand beside the plane.
PICTURES = ("why", "lift", "gram", "network", "steps", "sweep")

Control = Annotated[str, BeforeValidator(lambda name: values.choice("controls", name, CONTROLS))]
Beside = Annotated[str, BeforeValidator(lambda name: values.choice("beside", name, PICTURES))]


class Part(Table):
    """A scene, some sentences about it, and the claims that those make."""

    text: Text
    scene: Changes = Field(default_factory=dict)
    claims: Claims = Field(default_factory=dict)
    beside: Beside | None = None

    @property
    def named(self) -> dict[str, Claim]:
        """The claims whose numbers its texts may quote."""
        return self.claims


class Prediction(Part):
    """Its scene and text are shown once the learner has chosen."""

    question: Text
    choices: list[Text] = Field(min_length=2, max_length=6)
    answer: Ordinal

    @model_validator(mode="after")
    def _answer_is_a_choice(self) -> "Prediction":
        if self.answer > len(self.choices):
            raise SvmVizError(_("answer must be a choice's number, from 1 to {count}.").format(count=len(self.choices)))
        return self


class Step(Part):
    title: Text
    controls: list[Control] = Field(default_factory=lambda: ["move"])
    prediction: Prediction | None = None


class Challenge(Part):
    title: Text
    controls: list[Control] = Field(min_length=1)  # nothing else may change
    most_edits: Ordinal | None = None  # how many points may be moved, added, erased or relabelled
    goals: Claims = Field(min_length=1)
    hint: Text
    solution: Part

    @property
    def named(self) -> dict[str, Claim]:
        return self.claims | self.goals


class Placed(NamedTuple):
    """A part with the one that it follows on from, if any, and the keys that lead to it in the file."""

    keys: tuple[Any, ...]
    parts: tuple[Part, ...]


class Lesson(Table):
    version: int
    id: str = Field(pattern=r"^[\w-]{1,60}$")  # its name in links and in the record of progress
    title: Text
    summary: Text
    scene: Changes = Field(default_factory=dict)
    steps: list[Step] = Field(alias="step", min_length=1, max_length=50)
    challenge: Challenge | None = None

    @property
    def pages(self) -> list[Step | Challenge]:
        return [*self.steps, *filter(None, [self.challenge])]

    def scene_of(self, *parts: Part) -> Scene:
        """The lesson's scene with the changes of each part in turn, in the current language."""
        scene = None
        for changes in (self.scene, *(part.scene for part in parts)):
            scene = changed(scene, changes)
            if scene is None and changes:
                break
        if scene is None:
            raise SvmVizError(_("A scene starts from a preset or from points. Give one of the two."))
        return scene

    def placed(self) -> Iterator[Placed]:
        for number, step in enumerate(self.steps):
            yield Placed(("step", number), (step,))
            if step.prediction:
                yield Placed(("step", number, "prediction"), (step, step.prediction))
        if self.challenge:
            yield Placed(("challenge",), (self.challenge,))
            yield Placed(("challenge", "solution"), (self.challenge, self.challenge.solution))


def numbers(*parts: Part) -> dict[str, str]:
    """What each {placeholder} in the last part's texts stands for."""
    return {name: claim.stated for part in parts for name, claim in part.named.items()}


def texts(table: Table) -> Iterator[tuple[str, Text]]:
    """A table's own texts, each with its key."""
    for key, value in table:
        yield from ((key, text) for text in (value if isinstance(value, list) else [value]) if isinstance(text, Text))
