"""Kernels, one machine and its solvers, and the joint programmes. Everything here takes plain arrays."""
