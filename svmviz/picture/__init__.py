"""From a model to finished geometry and style, which the painters only copy."""
