"""The learner predicts first, and then sees."""

import streamlit as st

from svmviz.course.lessons.model import Prediction, Step, numbers
from svmviz.i18n import _
from svmviz.ui.lessons.progress import Place
from svmviz.ui.lessons.prose import prose
from svmviz.ui.widgets import plain

_ASKING = "lesson-asking"  # the page whose question is put again, although it has been answered before


def revealed(place: Place) -> bool:
    return place.recall("answer") is not None and st.session_state.get(_ASKING) != place.key


def ask_again(place: Place) -> None:
    st.session_state[_ASKING] = place.key


def reveal(place: Place, choice: int = 0) -> None:
    """Without a choice, as when a lecturer steps forward, the answer is only shown."""
    place.remember("answer", choice)
    st.session_state.pop(_ASKING, None)


def show(place: Place, step: Step, prediction: Prediction) -> str:
    """The question and its choices, or else the answer. Returns the same in plain text."""
    quoted = numbers(step, prediction)
    question, choices = prediction.question.say(quoted), [choice.say(quoted) for choice in prediction.choices]
    prose(question, "question")
    if not revealed(place):
        with st.container(key="choices", gap="xsmall"):
            for number, choice in enumerate(prediction.lettered(quoted), 1):
                st.button(plain(choice), f"choice-{number}", on_click=reveal, args=(place, number), width="stretch")
        return "\n".join(prediction.asked(quoted))
    chosen, answer = place.recall("answer"), choices[prediction.answer - 1]
    if chosen == prediction.answer:
        kind, lead = "right", "✓ " + _("Correct! The answer: {answer}.")
    else:
        kind, lead = ("wrong", _("Not quite. The answer: {answer}.")) if chosen else ("", _("The answer: {answer}."))
    explanation = prediction.text.say(quoted)
    prose("\n" + explanation, f"box {kind}", lead.format(answer=answer))
    return "\n".join([prediction.answered(quoted), explanation])
