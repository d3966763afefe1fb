"""Paints charts with Plotly, for the screen."""
