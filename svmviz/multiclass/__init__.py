"""Strategies that combine two-class machines into one classifier for K classes."""
