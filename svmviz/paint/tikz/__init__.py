"""Paints with TikZ, for LaTeX documents."""
