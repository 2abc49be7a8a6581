"""Array-in, array-out JAX formulations chosen for speed. Nothing here knows about Tensors."""
