"""Diagrams of strategies and machines."""
