"""One page of a lesson: its sentences on the left, and its live scene on the right."""

from collections.abc import Iterator
from functools import partial

from svmviz.course.lessons import Challenge, Step
from svmviz.course.lessons.judging import judge
from svmviz.course.lessons.model import numbers
from svmviz.course.lessons.working import SHEETS
from svmviz.course.practice import KINDS
from svmviz.i18n import _
from svmviz.live.controls.kinds import Address, Context, Control, Outcome, button, control, group, words
from svmviz.live.models import model_of
from svmviz.live.pages import PAGES
from svmviz.live.pages.content import heading, link, prose
from svmviz.live.pages.lessons import challenge, prediction, texts
from svmviz.live.pages.lessons.course import ASKING, Course, Place
from svmviz.live.pages.lessons.staging import Staging, shows_outcome
from svmviz.live.pages.structure import jump, panel, remembering, sheet
from svmviz.scene import Scene
from svmviz.scene.scene import problem_of

_OVERVIEW = Address("lessons")


def frame(place: Place) -> Iterator[Control]:
    """Yield the panel that shows this page on the scene of its own slot.

    Whether the outcome is shown goes with the slot, so that a solution's scene is never judged as an attempt.
    """
    outcome_shown = shows_outcome(place)
    query = {**place.address.query, "outcome": outcome_shown}
    start = Staging(place, outcome_shown).slot()
    yield panel("lessons.step", query=query, remembers=PAGES["lessons"].remembers, start=start)
    yield control("effect", "step", "", {}, partial(_present, place))


def _present(place: Place, direction: str) -> Outcome:
    """Go forward or back in present mode. Forward shows a question and then its answer, even after a rehearsal."""
    forward = direction == "1"
    question = prediction.of(place)
    revealed = prediction.is_revealed(place)
    if forward and question and not revealed:
        return prediction.reveal(place, question)
    if revealed and not forward:
        return Outcome(remember={ASKING: place.key})
    neighbour = place.neighbour(1 if forward else -1)
    if neighbour is None or (place.is_slide and neighbour.lesson is not place.lesson):
        return Outcome()  # a lecture does not run on into the course
    return Outcome(go=neighbour.address, remember={ASKING: neighbour.key if forward else None})


def step(context: Context) -> Iterator[Control]:
    """Yield the step or the challenge that the address names: its text and its task, beside its stage."""
    place = Course(context).addressed()
    if place is None:  # its file has just been removed, and the page is about to say so
        return
    staging = Staging(place, context.query.get("outcome") is True)
    start = staging.start_of(context.scene)
    page = place.page
    text = page.text.say(numbers(page))
    body = [
        heading(page.title.say(numbers(page))),
        prose(text if page.text.literal else texts.marked(text), "text"),
        *texts.formulas(page, "formula"),
    ]
    if isinstance(page, Challenge):
        task, caption = _challenge(context, staging, page, start)
        caption = f"{text}\n{caption}"
    else:
        task, caption = _step(context, staging, page, text)
    body += [*task, *_remarks(staging, start, context.scene)]
    words_beside = [
        *_heading(place),
        group("column", "body", body),
        _footer(staging, start, context.scene),
    ]
    beside = sheet("lesson-words", words_beside, about=place.key)
    yield group("column", "lesson", [beside, staging.stage(context.scene, caption)])


def _step(context: Context, staging: Staging, page: Step, text: str) -> tuple[list[Control], str]:
    """Return what follows a step's text, and the caption for present mode."""
    place = staging.place
    question = page.prediction
    settings = panel(staging.settings, name="settings")
    if question and staging.asking:
        caption = "\n".join([text, *question.asked(numbers(page, question))])
        return list(prediction.ask(context, place, question)), caption
    done = remembering({place.fact("done"): 1})
    if question:
        quoted = numbers(page, question)
        caption = f"{question.answered(quoted)}\n{question.text.say(quoted)}"
        return [*prediction.tell(place, question), settings, done], caption
    return [settings, done], text


def _challenge(context: Context, staging: Staging, page: Challenge, start: Scene) -> tuple[list[Control], str]:
    """Return what follows a challenge's text, and its goals in a line for present mode."""
    verdict = judge(page, start, context.scene, model_of)
    goals = challenge.goals_of(page, start, verdict)
    solution_shown = len(staging.parts) > 1
    task = [
        panel(staging.settings, name="settings", look="row" if len(staging.settings) > 1 else ""),
        challenge.table(goals),
        *challenge.help_and_result(staging.place, page, verdict, solution_shown),
    ]
    if staging.place.done or solution_shown:
        task.append(group("row", "practice", _practice_links(staging.place)))
    return task, challenge.in_a_line(goals, verdict)


def _practice_links(place: Place) -> Iterator[Control]:
    for kind in dict.fromkeys(place.lesson.practice):
        label = _("Practise: {kind}").format(kind=_(KINDS[kind].title))
        yield link(f"practise-{kind}", label, Address("practice", {"kind": kind}), look="quiet")


def _remarks(staging: Staging, start: Scene, scene: Scene) -> Iterator[Control]:
    """Yield the small notes under a page's text. `start` is the page's own scene, and `scene` is the learner's."""
    lesson = staging.place.lesson
    quotes_numbers = any(part.text.placeholders for part in staging.parts)
    if isinstance(staging.page, Step) and quotes_numbers and _moved(start, scene):
        yield words(_("The numbers above describe the scene before you changed it."))
    if scene.credit:
        yield words(scene.credit)
    if staging.place.is_last and lesson.other_books:
        yield group("fold", "other-books", [prose(lesson.other_books.say())], _("In other books"))
    yield from texts.warnings([lesson])


def _moved(start: Scene, scene: Scene) -> bool:
    same_probes = start.probes.tolist() == scene.probes.tolist()
    same_lines = start.lines.tolist() == scene.lines.tolist()
    return not (same_probes and same_lines) or problem_of(start) != problem_of(scene)


def _heading(place: Place) -> Iterator[Control]:
    """Yield the links out of the lesson, its title, and a dot for each of its pages."""
    course = place.course
    ways_out = [link("overview", _("All lessons"), _OVERVIEW, look="quiet"), texts.glossary_button("quiet")]
    yield group("row", "ways-out", ways_out, look="spread")
    title = place.lesson.title.say()
    if not course.is_talk:
        number = [lesson.id for lesson in course.lessons].index(place.lesson.id) + 1
        title = _("Lesson {number}: {title}").format(number=number, title=title)
    yield words(title, "lesson-title", of=None)
    yield group("row", "dots", [_dot(other, place) for other in course.places(place.lesson)])


def _dot(place: Place, shown: Place) -> Control:
    label = _("Challenge") if isinstance(place.page, Challenge) else str(place.number + 1)
    if place.done:
        label += " ✓"
    current = place.number == shown.number
    return link(f"dot-{place.step}", label, place.address, current=current, look="primary" if current else "")


def _footer(staging: Staging, start: Scene, scene: Scene) -> Control:
    """Return Back, Start again and Next. `start` is the page's own scene, and `scene` is the learner's."""
    place = staging.place
    before = place.neighbour(-1)
    after = place.neighbour(1)

    def start_again() -> Outcome:
        """First the scene is put back. If it is as it was, the question is asked again."""
        return Outcome(remember={ASKING: place.key}) if scene == start else Outcome(start)

    if not place.is_last:
        onward = _("Next")
    else:
        onward = _("Next lesson") if after else _("Finish")
    untouched = scene == start and not prediction.is_revealed(place)
    buttons = [
        link("back", _("Back"), before.address if before else _OVERVIEW),
        button("reset", _("Start again"), start_again, look="quiet", disabled=untouched),
        *_way_to_the_side_view(staging),
        link("next", onward, after.address if after else _OVERVIEW, look="primary" if place.done else ""),
    ]
    return group("row", "lesson-footer", buttons, look="spread")


def _way_to_the_side_view(staging: Staging) -> Iterator[Control]:
    view = staging.side_view
    if view:
        is_text = view == "why" or view in SHEETS
        yield jump(_("Details ↓") if is_text else _("Chart ↓"), about=f"{staging.place.key}:{view}")
