from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Event

import pytest
from cachetools import LRUCache

from svmviz import Scene
from svmviz.live import models
from svmviz.progress import listening
from svmviz.ui.server import CONFIG
from tests.samples import blobs, pinwheel


@pytest.mark.parametrize(
    ("scene", "room"), [(pinwheel(), 3 * models.MIN_CACHE_COST), (Scene(*blobs(6, 900)), 3 * 4500)]
)
def test_the_store_keeps_only_the_last_used(monkeypatch, scene, room):
    """Small models are counted, and large ones weighed by their rows."""
    monkeypatch.setattr(models, "_models", LRUCache(room, models._cache_cost))
    scenes = [scene.replace(C=C) for C in range(1, 5)]
    first, second, _third = map(models.model_of, scenes[:3])
    assert models.model_of(scenes[0]) is first
    models.model_of(scenes[3])
    assert models.model_of(scenes[0]) is first
    assert models.model_of(scenes[1]) is not second


def test_a_model_that_is_larger_than_the_store_is_not_kept(monkeypatch):
    monkeypatch.setattr(models, "_models", LRUCache(models.MIN_CACHE_COST, models._cache_cost))
    scene = Scene(*blobs(6, 900))
    assert models.model_of(scene) is not models.model_of(scene)


def test_those_who_ask_at_once_share_one_training():
    scene = Scene(*blobs(6, 900), kernel="rbf", C=7)
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(models.model_of, [scene] * 4))) == 1


def overhear(scene, listener):
    with listening(listener):
        return models.model_of(scene)


def test_whoever_waits_for_a_training_hears_how_far_it_is():
    scene, halfway, go_on, heard = pinwheel(C=78), Event(), Event(), Queue()

    def dawdle(done, _total):
        if done == 1:
            halfway.set()
            go_on.wait()

    with ThreadPoolExecutor(2) as threads:
        threads.submit(overhear, scene, dawdle)
        halfway.wait()
        threads.submit(overhear, scene, lambda *progress: heard.put(progress))
        first = heard.get()
        go_on.set()
    assert first == (1, 3)


def test_a_training_that_is_given_up_holds_no_one_back():
    def give_up(_done, _total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        overhear(pinwheel(C=77), give_up)
    assert models.model_of(pinwheel(C=77)).converged


def test_both_ways_to_start_have_the_same_settings():
    assert CONFIG.read_bytes() == (CONFIG.parents[2] / ".streamlit" / "config.toml").read_bytes()
