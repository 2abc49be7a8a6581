"""The engine: values, the tape, its two executors, Tensor, autograd and `@op`. It knows no API function."""
