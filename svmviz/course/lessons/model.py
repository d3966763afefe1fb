"""What a lesson is made of. These classes are the file format: each field is a key."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Annotated, Any, NamedTuple

from pydantic import Field, PrivateAttr, model_validator

from svmviz.course.lessons.claims import Claim, Claims, Ordinal, TomlTable
from svmviz.course.lessons.scenes import Changes, changed
from svmviz.course.lessons.text import LITERAL, Wording
from svmviz.course.lessons.working import SHEETS
from svmviz.course.practice import KINDS
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.registry import SETTINGS
from svmviz.scene import Scene
from svmviz.scene.validation import one_of, rule

VERSION = 1
MAX_STEPS = 100
CHALLENGE = "challenge"  # its address

# What a learner may be given to work with: the stage's tools and sliders, own lines, and other settings.
TOOLS = ("move", "add", "erase", "relabel", "probe")
SLIDERS = tuple(name for name, setting in SETTINGS.items() if setting.slider)
CHOICES = tuple(name for name in SETTINGS if name not in SLIDERS)
CONTROLS = (*TOOLS, "lines", *SLIDERS, *CHOICES)
# What may stand beside the plane.
PICTURES = ("why", "lift", "gram", "network", "steps", "sweep", "map", *SHEETS)

Control = Annotated[str, one_of("controls", CONTROLS)]
Beside = Annotated[str, one_of("beside", PICTURES)]
Name = Annotated[str, Field(pattern=r"^[\w-]{1,60}$")]  # as in links, and in the record of progress


class Part(TomlTable):
    """A scene, some sentences about it, and the claims that those make."""

    text: Wording
    scene: Changes = Field(default_factory=dict)
    claims: Claims = Field(default_factory=dict)
    beside: Beside | None = None

    @property
    def named(self) -> dict[str, Claim]:
        """The claims whose numbers its texts may quote."""
        return self.claims


class Prediction(Part):
    """Its scene and text are shown once the learner has chosen."""

    question: Wording
    choices: list[Wording] = Field(min_length=2, max_length=6)
    answer: Ordinal

    @model_validator(mode="after")
    def _answer_is_a_choice(self) -> "Prediction":
        if self.answer > len(self.choices):
            raise SvmVizError(_("answer must be a choice's number, from 1 to {count}.").format(count=len(self.choices)))
        return self

    def lettered(self, quoted: Mapping[str, str]) -> list[str]:
        return [f"{letter}. {choice.say(quoted)}" for letter, choice in zip("ABCDEF", self.choices, strict=False)]

    def asked(self, quoted: Mapping[str, str]) -> list[str]:
        """The question and its choices, as two lines of a caption."""
        return [self.question.say(quoted), (2 * "\N{EM SPACE}").join(self.lettered(quoted))]

    def answered(self, quoted: Mapping[str, str]) -> str:
        return _("The answer: {answer}.").format(answer=self.choices[self.answer - 1].say(quoted))


def _all_controls(given: Any) -> Any:
    return list(CONTROLS) if given == "all" else given


class Step(Part):
    title: Wording
    id: Name | None = None  # its address; the steps that have none are numbered in turn
    controls: Annotated[list[Control], rule(_all_controls)] = Field(default_factory=lambda: ["move"])
    staged: bool = False  # present mode builds its picture up
    notes: bool = True  # whether the app may remark on the scene
    prediction: Prediction | None = None

    @property
    def all_controls(self) -> bool:
        """Whether the learner has all that the playground offers."""
        return set(self.controls) == set(CONTROLS)


class Challenge(Part):
    title: Wording
    controls: list[Control] = Field(min_length=1)  # nothing else may change
    most_edits: Ordinal | None = None  # how many points may be moved, added, erased or relabelled
    goals: Claims = Field(min_length=1)
    hint: Wording
    solution: Part

    @property
    def named(self) -> dict[str, Claim]:
        return self.claims | self.goals


class Placed(NamedTuple):
    """A part with the one that it follows on from, if any, and the keys that lead to it in the file."""

    keys: tuple[Any, ...]
    parts: tuple[Part, ...]


class Lesson(TomlTable):
    version: int
    id: Name
    title: Wording
    summary: Wording = Wording({LITERAL: ""})
    scene: Changes = Field(default_factory=dict)
    steps: list[Step] = Field(alias="step", min_length=1, max_length=MAX_STEPS)
    challenge: Challenge | None = None
    practice: list[Annotated[str, one_of("practice", KINDS)]] = Field(default_factory=list)  # offered at its challenge
    _warnings: tuple[str, ...] = PrivateAttr(())

    @property
    def warnings(self) -> tuple[str, ...]:
        """What will not work as its author meant, each with its place in the file."""
        return self._warnings

    def with_warnings(self, warnings: Iterable[str]) -> "Lesson":
        copy = self.model_copy()
        copy._warnings = tuple(warnings)
        return copy

    @property
    def pages(self) -> list[Step | Challenge]:
        return [*self.steps, *filter(None, [self.challenge])]

    @property
    def addresses(self) -> list[str]:
        """One for each page. A step that is put in later, with an id, leaves the others' addresses as they were."""
        numbers = map(str, count(1))
        return [step.id or next(numbers) for step in self.steps] + [CHALLENGE] * bool(self.challenge)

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


def keys_of(place: Sequence[str | int]) -> list[str]:
    """The keys that the table at this place of a file may have."""
    names = [key for key in place if isinstance(key, str)]
    tables: dict[str, type[TomlTable]] = {
        "step": Step,
        "prediction": Prediction,
        "challenge": Challenge,
        "solution": Part,
    }
    table = Claim if {"claims", "goals"} & set(names) else tables[names[-1]] if names else Lesson
    return [field.alias or name for name, field in table.model_fields.items()]


def numbers(*parts: Part) -> dict[str, str]:
    """What each {placeholder} in the last part's texts stands for."""
    return {name: claim.stated for part in parts for name, claim in part.named.items()}


def texts(table: TomlTable) -> Iterator[tuple[str, Wording]]:
    """A table's own texts, each with its key."""
    for key, value in table:
        yield from (
            (key, text) for text in (value if isinstance(value, list) else [value]) if isinstance(text, Wording)
        )
