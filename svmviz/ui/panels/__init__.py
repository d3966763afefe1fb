"""The panels under the playground's stage."""
