"""Models, transforms and ops for images."""
