"""The words that name and explain what a picture shows."""
