"""How the browser's commits and the page's own changes are merged."""

from svmviz.scene import to_dict
from svmviz.scene.edits import remove_class
from svmviz.ui.desk import MAIN, Desk, Slot
from tests.samples import pinwheel


def desk():
    return Desk(slots={MAIN: Slot(pinwheel())})


def commit(to, revision, edited, **changes):
    slots = {MAIN: {"scene": to_dict(pinwheel()) | changes, "edited": edited}}
    rest = {"memory": {"language": "zh"}, "asks": {}, "offline": False, "steps": 0}
    return {"session": to.session, "revision": revision, "slots": slots} | rest


SEVEN = [*to_dict(pinwheel())["points"], [0, 0, 3]]


def test_edits_that_cross_both_survive():
    mine = desk()
    mine.put(MAIN, pinwheel(strategy="ovr"))
    mine.absorb(commit(mine, 1, {"points": 1}, points=SEVEN))
    scene = mine.slots[MAIN].scene
    assert (len(scene.points), scene.settings.strategy) == (7, "ovr")


def test_an_edit_that_was_taken_in_does_not_undo_a_later_change():
    mine = desk()
    first = commit(mine, 1, {"C": 1}, C=5)
    mine.absorb(first)
    mine.put(MAIN, pinwheel(C=7))
    mine.absorb(first)
    mine.absorb(commit(mine, 2, {"C": 1, "points": 2}, C=5, points=SEVEN))
    assert (mine.slots[MAIN].scene.settings.C, len(mine.slots[MAIN].scene.points)) == (7, 7)


def test_a_commit_meant_for_another_session_is_ignored():
    mine = desk()
    mine.absorb(commit(desk(), 9, {"C": 9}, C=5))
    assert (mine.slots[MAIN].scene, mine.revision) == (pinwheel(), 0)


def test_a_point_added_to_a_class_that_was_just_removed_is_kept():
    mine = desk()
    mine.put(MAIN, remove_class(pinwheel(), 3))
    mine.absorb(commit(mine, 1, {"points": 1}, points=SEVEN))
    assert len(mine.slots[MAIN].scene.points) == 7


def test_a_damaged_commit_is_refused_and_changes_nothing():
    mine = desk()
    mine.absorb(commit(mine, 1, {"C": 1}, C=-1))
    assert mine.slots[MAIN].scene == pinwheel()
    assert "C must be" in mine.refusals[0]


def test_the_browsers_memory_is_restored_without_replacing_newer_entries():
    fresh, used = desk(), desk()
    used.memory["language"] = "en"
    for each in (fresh, used):
        each.absorb(commit(each, 1, {}))
    assert (fresh.memory, used.memory) == ({"language": "zh"}, {"language": "en"})
