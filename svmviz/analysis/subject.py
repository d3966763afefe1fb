"""Which machine a view or a chart looks inside."""

from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.scene import Scene
from svmviz.svm.joint import JointSolution
from svmviz.svm.solution import Solution

NO_MACHINE = N_("This strategy trains all its scores in one programme, so it has no two-class machine to look inside.")


def chosen_machine(scene: Scene, model: Model) -> Machine:
    """Return the machine that the scene shows alone, or else the model's first.

    A joint strategy has no two-class machines. There the result is the boundary (fᵢ − fⱼ)/2 between two classes.
    """
    for machine in model.boundaries:
        if machine.name == scene.focus:
            return machine
    return model.boundaries[0]


def solution_of(machine: Machine) -> Solution:
    """Return a two-class machine's solution. The boundary of a joint strategy has none, and is refused."""
    if machine.solution is None:
        raise SvmVizError(_(NO_MACHINE))
    return machine.solution


def joint_solution_of(model: Model) -> JointSolution:
    """Return the solution of the one programme that trained a joint strategy's model."""
    assert model.joint_solution is not None, "The model has two-class machines."
    return model.joint_solution
