"""From a scene and its model to a Picture: finished shapes that any painter can draw.

Read in this order:

1. `shapes.py`: what a Picture is.
2. `plane.py`: `draw`, which calls each of the `layers` with a `Canvas`.
3. `regions/partition.py`: how the view is cut into the classes' regions.
4. `layers/labels.py`: how labels find room.
"""
