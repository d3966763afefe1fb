"""The charts of Inside the machine."""
