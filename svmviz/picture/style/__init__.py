"""Colours and markers."""
