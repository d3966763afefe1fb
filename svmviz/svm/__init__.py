"""How a support vector machine is trained. Everything here takes plain arrays, with any number of features.

To learn how it works, read these in order. They use the symbols of the lessons: X, y, C, α, b and K.

    1. kernels/      K(x, z), and Mercer's condition
    2. problem.py    the dual programme, its KKT conditions, and how b follows from α
    3. smo.py        a solver that moves two multipliers at a time
    4. chunking.py   a solver that takes a few points at a time
    5. binary.py     `train`, which puts these together
    6. solution.py   the answer: α, and each point's role; function.py is its f

Then, as you need them:

    polynomial.py           the feature map φ of the polynomial kernel, written out
    trace.py                a solver's steps, kept for playing back
    joint.py, margins.py    all K classes in one programme

You may skip `numerics/` and `backend/`. They reach the same answers faster and to more digits, and add no theory.
"""
