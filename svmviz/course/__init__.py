"""Presets, lessons and translations."""
