"""What a lesson is made of. These classes are the file format: each field is a key of the file.

    Lesson ─┬─ Step ────── Prediction     the prediction is shown after the learner has answered it
            └─ Challenge ─ solution       the solution is shown when the learner asks for it

A *page* is a step or the challenge. A *part* is any of the four: each has a text, a scene and claims.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Annotated, Any, NamedTuple

from pydantic import Field, PrivateAttr, model_validator

from svmviz.course.lessons.claims import Claim, Claims, Number, Ordinal, TomlTable
from svmviz.course.lessons.formulas import Formulas
from svmviz.course.lessons.scenes import Changes, changed
from svmviz.course.lessons.text import LITERAL, Wording
from svmviz.course.lessons.working import SHEETS
from svmviz.course.practice import KINDS
from svmviz.course.practice.answers import read as read_typed_number
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.registry import SETTINGS
from svmviz.scene import Scene
from svmviz.scene.validation import one_of, rule

VERSION = 1
MAX_STEPS = 100
CHALLENGE = "challenge"  # the address of a lesson's challenge

# What a learner may be given to work with: the tools, the scene's own lines, the sliders and the other settings.
TOOLS = ("move", "add", "erase", "relabel", "probe")
SLIDERS = tuple(name for name, setting in SETTINGS.items() if setting.slider)
CHOICES = tuple(name for name in SETTINGS if name not in SLIDERS)
CONTROLS = (*TOOLS, "lines", *SLIDERS, *CHOICES)
# The views that may stand beside the plane.
PICTURES = ("why", "lift", "gram", "network", "steps", "sweep", "map", "loss", "formulas", *SHEETS)

Control = Annotated[str, one_of("controls", CONTROLS)]
Beside = Annotated[str, one_of("beside", PICTURES)]
Name = Annotated[str, Field(pattern=r"^[\w-]{1,60}$")]  # it is used in links, and in the record of progress
Keys = tuple[str | int, ...]  # the keys that lead to a value in the file, such as ("step", 0, "text")


class Part(TomlTable):
    """A scene, some sentences and formulas about it, and the claims that the sentences make."""

    text: Wording
    formulas: Formulas = Field(default_factory=list)  # rows of LaTeX, shown after the text
    scene: Changes = Field(default_factory=dict)
    claims: Claims = Field(default_factory=dict)
    beside: Beside | None = None

    @property
    def named(self) -> dict[str, Claim]:
        """The claims whose numbers this part's texts may quote, by name."""
        return self.claims


class Prediction(Part):
    """A question, answered with a choice or a typed number. The scene and text are shown after the answer.

    In the methods, `quoted` holds the text for each {placeholder}, as `numbers` returns it.
    """

    revision: Ordinal = 1  # an author raises it after changing the question, so that it is asked afresh
    number: str | None = None  # the name of the claim whose number the learner must type
    within: Number | None = None  # how far from that number a typed one may be
    question: Wording
    choices: list[Wording] = Field(default_factory=list, min_length=2, max_length=6)
    answer: Ordinal | None = None  # the right choice, counted from 1

    @model_validator(mode="after")
    def _has_one_answer(self) -> "Prediction":
        """Refuse a prediction unless it has either choices with an answer, or a number to type."""
        has_choice_keys = bool(self.choices) or self.answer is not None
        if self.typed == has_choice_keys:
            raise SvmVizError(_("Give either choices and answer, or number."))
        if self.typed:
            self._check_number()
        else:
            self._check_choices()
        return self

    def _check_number(self) -> None:
        """Refuse a prediction of a number unless it names a claim with an exact value, and its tolerance is valid."""
        exact_claims = [name for name, claim in self.claims.items() if claim.is_ is not None]
        if self.number not in exact_claims:
            message = _("number must name one of this prediction's claims that has is. Choose from: {options}.")
            raise SvmVizError(message.format(options=", ".join(exact_claims) or _("none")))
        if self.within is not None and self.within < 0:
            raise SvmVizError(_("within cannot be negative."))

    def _check_choices(self) -> None:
        if not self.choices or self.within is not None:
            raise SvmVizError(_("Give either choices and answer, or number."))
        if self.answer is None or self.answer > len(self.choices):
            raise SvmVizError(_("answer must be a choice's number, from 1 to {count}.").format(count=len(self.choices)))

    @property
    def typed(self) -> bool:
        """Whether the learner types a number. Otherwise they pick one of the choices."""
        return self.number is not None

    @property
    def fact(self) -> str:
        """The name under which the learner's answer is stored. An answer to an earlier revision has another name."""
        return "answer" if self.revision == 1 else f"answer-{self.revision}"

    def is_right(self, response: int | str) -> bool:
        """Judge the number of a choice (from 1), or the text that was typed.

        Raises SvmVizError, with a message for the learner, if a typed text is not a number.
        """
        if self.number is None:
            return response == self.answer
        claim = self.claims[self.number]
        value = read_typed_number(str(response).strip().rstrip("%％"))
        return claim.holds(value, within=float(self.within or 0))

    def answer_text(self, quoted: Mapping[str, str]) -> str:
        """Return the right answer as the learner sees it."""
        if self.number is not None:
            return self.claims[self.number].stated
        assert self.answer is not None
        return self.choices[self.answer - 1].say(quoted)

    def lettered(self, quoted: Mapping[str, str]) -> list[str]:
        """Return the choices as "A. …", "B. …". A typed prediction has none."""
        return [f"{letter}. {choice.say(quoted)}" for letter, choice in zip("ABCDEF", self.choices, strict=False)]

    def asked(self, quoted: Mapping[str, str]) -> list[str]:
        """Return the lines of a caption: the question, and then any choices on one line."""
        lines = [self.question.say(quoted)]
        if self.choices:
            lines.append((2 * "\N{EM SPACE}").join(self.lettered(quoted)))
        return lines

    def answered(self, quoted: Mapping[str, str]) -> str:
        """Return the sentence that gives the right answer."""
        return _("The answer: {answer}.").format(answer=self.answer_text(quoted))


def _expand_all(controls: Any) -> Any:
    return list(CONTROLS) if controls == "all" else controls


class Step(Part):
    title: Wording
    id: Name | None = None  # the step's address; the steps that have no id are numbered in turn
    controls: Annotated[list[Control], rule(_expand_all)] = Field(default_factory=lambda: ["move"])
    staged: bool = False  # present mode shows its picture in stages
    notes: bool = True  # whether the app may remark on the scene
    text_only: bool = False  # no plane is shown
    prediction: Prediction | None = None

    @property
    def all_controls(self) -> bool:
        """Whether the learner has every control that the playground offers."""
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
    """One part of a lesson, and where the file has it."""

    keys: Keys
    parts: tuple[Part, ...]  # a page alone, or a page followed by its prediction or solution


class Lesson(TomlTable):
    version: int
    id: Name
    title: Wording
    summary: Wording = Wording({LITERAL: ""})
    other_books: Wording | None = None  # the closing line, on the names and conventions of other books
    scene: Changes = Field(default_factory=dict)
    steps: list[Step] = Field(alias="step", min_length=1, max_length=MAX_STEPS)
    challenge: Challenge | None = None
    practice: list[Annotated[str, one_of("practice", KINDS)]] = Field(default_factory=list)  # offered at the end
    _warnings: tuple[str, ...] = PrivateAttr(())

    @property
    def warnings(self) -> tuple[str, ...]:
        """What will not work as the author meant, each with its place in the file."""
        return self._warnings

    def with_warnings(self, warnings: Iterable[str]) -> "Lesson":
        """Return a copy of the lesson that has these warnings."""
        copy = self.model_copy()
        copy._warnings = tuple(warnings)
        return copy

    @property
    def pages(self) -> list[Step | Challenge]:
        """The steps, and then the challenge if there is one."""
        pages: list[Step | Challenge] = list(self.steps)
        if self.challenge:
            pages.append(self.challenge)
        return pages

    @property
    def addresses(self) -> list[str]:
        """The address of each page. A step with an id takes no number, so adding one moves no other step."""
        step_numbers = count(1)
        addresses = [step.id or str(next(step_numbers)) for step in self.steps]
        if self.challenge:
            addresses.append(CHALLENGE)
        return addresses

    def scene_of(self, *parts: Part) -> Scene:
        """Return the lesson's scene after the changes of each part in turn, in the current language."""
        scene = None
        for changes in (self.scene, *(part.scene for part in parts)):
            scene = changed(scene, changes)
            if scene is None and changes:
                raise _no_scene()
        if scene is not None:
            return scene
        if parts and isinstance(parts[0], Step) and parts[0].text_only:
            return Scene()
        raise _no_scene()

    def placed(self) -> Iterator[Placed]:
        """Yield every part of the lesson, in the order in which a learner meets them."""
        for number, step in enumerate(self.steps):
            yield Placed(("step", number), (step,))
            if step.prediction:
                yield Placed(("step", number, "prediction"), (step, step.prediction))
        if self.challenge:
            yield Placed(("challenge",), (self.challenge,))
            yield Placed(("challenge", "solution"), (self.challenge, self.challenge.solution))


def _no_scene() -> SvmVizError:
    return SvmVizError(_("A scene starts from a preset or from points. Give one of the two."))


_TABLES: dict[str, type[TomlTable]] = {"step": Step, "prediction": Prediction, "challenge": Challenge, "solution": Part}


def allowed_keys(keys: Sequence[str | int]) -> list[str]:
    """Return the keys that a table may have. `keys` lead to that table in the file."""
    names = [key for key in keys if isinstance(key, str)]
    table: type[TomlTable] = Lesson
    if "claims" in names or "goals" in names:
        table = Claim
    elif names:
        table = _TABLES[names[-1]]
    return [field.alias or name for name, field in table.model_fields.items()]


def numbers(*parts: Part) -> dict[str, str]:
    """Return the text that each {placeholder} stands for. The last part may also quote the claims of the first."""
    return {name: claim.stated for part in parts for name, claim in part.named.items()}


def texts(table: TomlTable) -> Iterator[tuple[str, Wording]]:
    """Yield each text of a table with its key. The texts of the tables inside it are left out."""
    for key, value in table:
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, Wording):
                yield key, item
