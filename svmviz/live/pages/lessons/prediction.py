"""The learner predicts first, and then sees."""

from collections.abc import Iterator
from functools import partial

from svmviz.course.lessons import Step
from svmviz.course.lessons.model import Prediction, numbers
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, Outcome, button, control, group
from svmviz.live.pages.content import notice, prose
from svmviz.live.pages.lessons import texts
from svmviz.live.pages.lessons.course import ASKING, Place

_ONLY_SHOWN = 0  # in place of an answer, as when a lecturer steps forward


def of(place: Place) -> Prediction | None:
    return place.page.prediction if isinstance(place.page, Step) else None


def is_revealed(place: Place) -> bool:
    prediction = of(place)
    if prediction is None or place.course.memory.get(ASKING) == place.key:
        return False
    return place.recall(prediction.fact) is not None


def reveal(place: Place, prediction: Prediction, response: int | str = _ONLY_SHOWN) -> Outcome:
    return Outcome(remember={place.fact(prediction.fact): response, ASKING: None})


def ask(context: Context, place: Place, prediction: Prediction) -> Iterator[Control]:
    """Yield the question, and its choices or the box for its number."""
    quoted = numbers(place.page, prediction)
    yield prose(texts.marked(prediction.question.say(quoted)), "question", look="strong")
    if prediction.typed:
        yield _typed_answer(context, place, prediction)
        return
    choices = [
        button(f"choice-{number}", label, partial(reveal, place, prediction, number), testid="choice")
        for number, label in enumerate(prediction.lettered(quoted), 1)
    ]
    yield group("column", "choices", choices)


def _typed_answer(context: Context, place: Place, prediction: Prediction) -> Control:
    """Return the box in which a number is predicted, with buttons that check it or show the answer."""
    typed = str(context.local.get(place.key, ""))

    def check() -> Outcome:
        if not typed.strip():
            raise SvmVizError(_("Type a number first. A guess will do."))
        prediction.is_right(typed)  # it refuses what is no number
        return reveal(place, prediction, typed.strip())

    box = control("text", place.key, _("Your answer"), typed, local=True, submits="check", testid="typed-answer")
    show = button("show", _("Show the answer"), partial(reveal, place, prediction), look="quiet")
    return group("row", "typed", [box, button("check", _("Check"), check, look="primary"), show])


def tell(place: Place, prediction: Prediction) -> Iterator[Control]:
    """Yield the question, whether it was answered rightly, and the explanation."""
    quoted = numbers(place.page, prediction)
    response = place.recall(prediction.fact)
    answer = prediction.answer_text(quoted)
    explanation = "\n" + prediction.text.say(quoted)
    yield prose(texts.marked(prediction.question.say(quoted)), "question", look="strong")
    if not response:
        yield notice(texts.marked(explanation, prediction.answered(quoted)), name="answer")
    elif prediction.is_right(response):
        lead = "✓ " + _("Correct! The answer: {answer}.").format(answer=answer)
        yield notice(texts.marked(explanation, lead), "right", "answer")
    else:
        lead = _("Not quite. The answer: {answer}.").format(answer=answer)
        yield notice(texts.marked(explanation, lead), "warning", "answer")
    yield from texts.formulas(prediction, "answer")
