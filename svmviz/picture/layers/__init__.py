"""The layers of the plane, and the placing of their labels."""
