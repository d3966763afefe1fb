"""Small problems that several tests use."""

import numpy as np

from svmviz import Scene

PINWHEEL = [[3, 4], [3, -3], [-5, 1], [1, 4], [2, -5], [-4, -1]], [1, 1, 2, 2, 3, 3]
VIEW = (-8, 8, -8, 8)


def pinwheel(**changes):
    return Scene(*PINWHEEL, **{"C": 10, "view": VIEW} | changes)


def blobs(K, n, seed=0, spread=1.5):
    """Overlapping classes 1 … K at random places."""
    random = np.random.default_rng(seed)
    y = np.arange(n) % K
    return random.uniform(-5, 5, (K, 2))[y] + spread * random.normal(size=(n, 2)), y + 1


def places(count=2000, seed=1):
    return np.random.default_rng(seed).uniform(-8, 8, (count, 2))


def endless():
    """Twenty machines, each of which uses up SMO's whole budget."""
    return Scene(places(2000), np.arange(2000) % 20, strategy="ovr", kernel="poly", C=1e6, solver="smo")
