"""The four roles that a training point can have, in words."""

from svmviz.i18n import N_
from svmviz.svm.solution import Role

# Each role's name, and what it means.
ROLES = {
    Role.MISCLASSIFIED: (N_("Misclassified"), N_("α = C and ξ > 1: it lies beyond the boundary.")),
    Role.INSIDE: (N_("Inside the margin"), N_("α = C and ξ ≤ 1: it pushes as hard as C allows.")),
    Role.ON_MARGIN: (N_("On the margin"), N_("0 < α < C: it holds the margin exactly at y f(x) = 1.")),
    Role.OUTSIDE: (N_("Not a support vector"), N_("α = 0: erase it and nothing changes.")),
}
