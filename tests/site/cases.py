"""Work that the tests do twice: here, with the installed libraries, and under Pyodide, with the browser's back ends."""

import importlib
import pkgutil

from svmviz import SvmVizError, fit
from svmviz.course.lessons import built_in
from svmviz.course.lessons.checking import check_truth
from svmviz.course.lessons.judging import judge
from svmviz.course.practice import KINDS, make_question
from svmviz.live import pages
from svmviz.live.pages.structure import digest
from svmviz.picture import plane
from svmviz.picture.regions.partition import ambiguous_share
from svmviz.scene import from_dict


def lessons():
    """For each lesson: its false claims, whether its challenge passes before and after, and its scenes' digests."""
    results = {}
    for lesson in built_in():
        challenge = lesson.challenge
        start = lesson.scene_of(challenge)
        solved = lesson.scene_of(challenge, challenge.solution)
        results[lesson.id] = {
            "warnings": check_truth(lesson, lesson.id),
            "passes": [bool(judge(challenge, start, scene).passed) for scene in (start, solved)],
            "digests": [digest(lesson.scene_of(page)) for page in lesson.pages],
        }
    return results


def practice(variants):
    """For each kind and variant: all the words and numbers of the question and of its worked solution."""
    results = {}
    for kind in KINDS:
        for variant in variants:
            question = make_question(kind, variant)
            assert question.plane(True, (400, 300)).shapes
            table = [list(row) for row in question.table]
            results[f"{kind} {variant}"] = [question.text, table, list(question.steps)]
    return results


def scenes(all_fields):
    return [_outcome(from_dict(fields)) for fields in all_fields]


def _outcome(scene):
    try:
        model = fit(scene)
        plane.draw(scene, model, (480, 360), "light")
    except SvmVizError as refusal:
        return {"refusal": str(refusal)}
    return {
        "converged": bool(model.converged),
        "objective": float(model.objective),
        "ambiguous": float(ambiguous_share(model, scene.view)),
        "values": model.decision_function(scene.points).tolist(),
    }


def pages_that_cannot_be_imported():
    failures = {}
    for module in pkgutil.walk_packages(pages.__path__, f"{pages.__name__}."):
        try:
            importlib.import_module(module.name)
        except ImportError as error:
            failures[module.name] = str(error)
    return failures
