"""A panel with another kernel than the scene's: its γ and coef0 are the usual ones, or its title gives them."""

from svmviz.picture.comparison import panel_scenes
from svmviz.scene.edits import with_kernel
from tests.live.talk import controls, edited
from tests.samples import pinwheel


def titles(scene):
    return [panel.title for panel in panel_scenes(scene)]


def test_the_kernels_are_compared_as_the_menu_would_give_them():
    scene = pinwheel(kernel="sigmoid", gamma=5, coef0=-1)
    compared = edited(scene, "panels", "panels", "kernels")
    for panel in panel_scenes(compared)[1:]:
        own, wanted = panel.settings, with_kernel(scene, panel.settings.kernel).settings
        assert repr(own) == repr(wanted)
    assert titles(compared)[3] == "Sigmoid · γ = 5 · coef0 = −1"
    assert controls(compared.replace(gamma="scale"), "panels")[0]["value"] == ["kernels"]


def test_what_was_not_tuned_for_the_scenes_kernel_stays_shared():
    for scene in (pinwheel(), pinwheel(kernel="rbf")):
        compared = edited(scene, "panels", "panels", "kernels").replace(gamma=3)
        assert {panel.settings.gamma for panel in panel_scenes(compared)} == {3}


def test_choosing_a_panels_kernel_forgets_what_was_tuned_for_another():
    scene = pinwheel(kernel="sigmoid", coef0=-1, panels=[{"kernel": "rbf", "gamma": 7, "C": 2}, {}])
    scene = edited(scene, "panels", "panel_kernel", "poly", of=0)
    assert scene.panels[0] == {"kernel": "poly", "C": 2, "coef0": None}
    assert edited(scene, "panels", "panel_kernel", "", of=0).panels[0] == {"C": 2}


def test_written_panels_take_the_scenes_values_and_say_so():
    scene = pinwheel(kernel="sigmoid", gamma=5, coef0=-1, panels=[{}, {"kernel": "poly"}, {"kernel": "rbf"}])
    assert titles(scene) == ["Sigmoid", "Polynomial · γ = 5 · coef0 = −1", "RBF · γ = 5"]
    assert titles(scene.replace(gamma="scale", coef0=None)) == ["Sigmoid", "Polynomial", "RBF"]
