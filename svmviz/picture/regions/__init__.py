"""Cuts the view into the regions of the classes."""
