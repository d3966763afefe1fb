"""Measurements of a model that go beyond training it."""
