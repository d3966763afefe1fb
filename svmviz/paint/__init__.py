"""Painters: Pictures to Matplotlib and Plotly, and from there to files. They decide nothing about the model."""
