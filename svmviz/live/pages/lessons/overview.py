"""The course at a glance, and the lesson files that a visitor brings."""

from collections.abc import Iterator
from functools import partial

from svmviz.course.lessons import Lesson, built_in, open_lesson
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, File, Outcome, button, control, group
from svmviz.live.pages.cards import card, cards
from svmviz.live.pages.content import heading, link, meter, picture, prose
from svmviz.live.pages.lessons import texts
from svmviz.live.pages.lessons.course import FILES, PROGRESS, Course, served
from svmviz.live.pages.structure import panel
from svmviz.live.thumbnails import SIZE, thumbnail

_FIRST_MULTICLASS = "one-vs-one"


def overview(course: Course) -> Iterator[Control]:
    """Yield the course's first page: the ways to begin, the learner's progress, and a card for each lesson."""
    lessons = course.lessons
    middle = [lesson.id for lesson in lessons].index(_FIRST_MULTICLASS)
    welcome = [
        heading(_("From one line to many classes")),
        prose(_("Predict what will happen, see it happen, then do it yourself. A lesson takes a few minutes.")),
    ]
    actions = [group("row", "ways-in", _ways_in(course, lessons[middle]), look="end"), _progress(course)]
    yield group("split", "welcome", [group("column", "words", welcome), group("column", "actions", actions)])
    parts = {
        _("One machine, two classes"): range(middle),
        _("Many classes"): range(middle, len(built_in())),
        _("From your lecturer"): range(len(built_in()), len(lessons)),
    }
    for title, numbers in parts.items():
        if numbers:
            yield heading(title, f"part-{numbers[0]}", level=3)
            yield cards(f"part-{numbers[0]}", (_card(course, number) for number in numbers))
    yield from texts.warnings(lessons)


def _title(lesson: Lesson) -> str:
    return lesson.title.say() or _("Untitled lecture")


def _ways_in(course: Course, multiclass: Lesson) -> Iterator[Control]:
    """Yield the links that start or resume the course, or skip to the lesson `multiclass`; then the other buttons."""
    lessons = course.lessons
    begun = [number for number, lesson in enumerate(lessons) if course.pages_done(lesson)]
    # The course goes on from the last lesson that was begun, and then from the beginning.
    in_turn = lessons[begun[-1] :] + lessons if begun else lessons
    waiting = next((lesson for lesson in in_turn if not course.finished(lesson)), None)
    if waiting:
        label = _("Carry on") if begun else _("Start the course")
        yield link("begin", label, course.resume(waiting).address, look="primary")
    yield link("short-path", _("Straight to many classes"), course.places(multiclass)[0].address)
    yield texts.glossary_button()
    yield group("popover", "lesson-files", _files(course), _("Open a lesson file"))


def _progress(course: Course) -> Control:
    """Return the meter of finished lessons. Once there is progress, a button can clear it."""
    done = sum(course.finished(lesson) for lesson in course.lessons)
    total = len(course.lessons)
    parts = [meter(done / total, "finished", _("{done} of {total} lessons finished").format(done=done, total=total))]
    if any(course.pages_done(lesson) for lesson in course.lessons):
        # The attempts go too: one that was solved would finish its lesson again.
        forget = button("forget", _("Forget my answers and progress"), lambda: Outcome(forget=PROGRESS))
        parts.append(group("popover", "clear", [forget], _("Clear"), look="quiet"))
    return group("row", "progress", parts, look="end")


def _files(course: Course) -> Iterator[Control]:
    label = _("A lesson or a lecture that you were given, ending in .toml. It stays in this browser.")
    yield control("file", "lesson-file", label, apply=partial(_open_file, course), accept=".toml")
    for fact, lesson in course.files.items():
        remove = partial(Outcome, remember={fact: None})
        yield button("remove", _("Remove {name}").format(name=_title(lesson)), remove, of=fact, look="quiet")


def _open_file(course: Course, file: File) -> Outcome:
    """Return the outcome that stores a lesson file in the browser and goes to its first step."""
    lesson = open_lesson(file.data, file.name)
    if any(other.id == lesson.id and other != lesson for other in served()):
        message = _("There is another lesson with the id {name} here. Change the file's id.")
        raise SvmVizError(message.format(name=lesson.id))
    text = file.data.decode("utf-8-sig")
    return Outcome(remember={FILES + lesson.id: text}, go=course.places(lesson)[0].address)


def _card(course: Course, number: int) -> Control:
    """Return the card of course.lessons[number], with its picture, its summary and how much of it is done."""
    lesson = course.lessons[number]
    done = course.pages_done(lesson)
    if course.finished(lesson):
        mark = "✓ " + _("Finished")
    else:
        mark = f"{done} / {len(lesson.pages)}" if done else ""
    opener = link(f"lesson-{lesson.id}", f"{number + 1}. {_title(lesson)}", course.resume(lesson).address)
    remembers = [FILES] if number >= len(served()) else []
    pictures = panel("lessons.picture", query={"lesson": lesson.id}, remembers=remembers, look="row", height=SIZE[1])
    return card(opener, pictures, lesson.summary.say(), mark)


def card_picture(context: Context) -> Iterator[Control]:
    """Yield the scene with which a lesson opens: a card must not show the answer to its first question."""
    if place := Course(context).addressed():
        scene = place.lesson.scene_of(place.page)
        yield picture(thumbnail(scene, context.palette), "thumbnail", _title(place.lesson))
