"""Paints with Matplotlib, for print."""
