import pytest

from svmviz.course.practice import KINDS, make_question
from svmviz.course.practice.answers import Choice
from tests.ui.harness import open_page


def blanks(app):
    kind, variant = app.query_params["kind"], app.query_params["variant"]
    question = make_question(kind, int(variant))
    return {f"{kind}-{variant}-{n}": blank for n, blank in enumerate(question.all_blanks)}


def answer(app, first=None):
    """Rightly, but for what is typed in the first blank."""
    for key, blank in blanks(app).items():
        if isinstance(blank, Choice):
            app.segmented_control(key=key).set_value(blank.value)
        else:
            app.text_input(key=key).set_value(
                first if first is not None and key.endswith("-0") else f"{blank.value:.2f}"
            )
    return app.button(key="practice-check").click().run()


def words(app):
    assert not app.exception
    return " ".join(each.value for kind in ("markdown", "success", "warning") for each in app.get(kind)).replace(
        "\\", ""
    )


def badge(app, title):
    (option,) = (str(each) for each in app.pills(key="practice-kind").proto.options if title in each.content)
    return "secure" if "check_circle" in option else "needs work" if "flag" in option else ""


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_takes_its_right_answer_and_then_shows_the_solution(kind):
    app, last_step = open_page("practice", kind=kind, variant="3"), make_question(kind, 3).steps[-1]
    assert last_step not in words(app).replace("\u2060", "")
    assert "Correct!" in words(answer(app)) and last_step in words(app).replace("\u2060", "")


def test_a_mistake_flags_its_kind_until_three_are_right_in_a_row():
    app = open_page("practice", kind="kernel")
    assert "Not quite" in words(answer(app, "999")) and "✗" in words(app)
    for expected in ("needs work", "needs work", "secure"):
        answer(app.button(key="practice-next").click().run())
        assert (app.query_params["kind"], badge(app, "A kernel value")) == ("kernel", expected)


@pytest.mark.parametrize(("typed", "reason"), [("", "Answer every part"), ("half", "cannot be read")])
def test_a_slip_of_the_hand_is_no_mistake(typed, reason):
    app = answer(open_page("practice", kind="margin", variant="1"), typed)
    assert reason in words(app) and not badge(app, "width")
    assert "Correct!" in words(answer(app))


def test_asking_for_the_solution_counts_as_needing_work_and_the_mix_moves_on():
    app = open_page("practice", kind="margin", variant="1").button(key="practice-show").click().run()
    assert "support vectors" in words(app) and badge(app, "width") == "needs work"
    assert app.button(key="practice-next").click().run().query_params["kind"] != "margin"


@pytest.mark.parametrize(
    "query", [{}, {"kind": "nonsense"}, {"kind": "tree", "variant": "0"}, {"kind": "tree", "variant": "9" * 20}]
)
def test_any_address_gives_a_question(query):
    app = open_page("practice", **query)
    assert not app.exception and blanks(app)
