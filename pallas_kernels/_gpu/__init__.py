"""The kernels. Nothing here is imported until one of them is lowered."""
