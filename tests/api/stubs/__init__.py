"""`python -m tests.api.stubs` writes `compat/paddle-stubs`, from which editors and type checkers know `paddle`.

They can follow neither the import hook nor the decorators that make ops and methods, and would take long over the
engine and JAX. So the stubs spell out what the running package has, and import nothing of it.
"""
