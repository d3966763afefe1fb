"""Decides where each part of a figure stands on the page."""
