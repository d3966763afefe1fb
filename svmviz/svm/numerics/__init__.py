"""The specialist numerics, which make the solvers quick and exact. Nothing here is needed to understand an SVM.

the default solver     auto.py chooses a guess (interior.py, newton.py, pivoting.py), and active_set.py
                       with faces.py makes it exact; signed.py is the form of the problem that they share
during a gesture       follow.py, which starts from the roles that the points had a moment ago
the joint programmes   joint_qp.py and joint_lp.py put them in the matrices of joint_form.py;
                       polish.py makes the QP's answer exact
checks                 checks.py: whether an answer is optimal, and why a hard margin has none
linear algebra         gram.py, features.py, distances.py, cholesky.py, evaluation.py
"""
