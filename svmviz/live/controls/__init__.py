"""The controls that edit a scene, as data. Each is described together with the edit that it makes."""
