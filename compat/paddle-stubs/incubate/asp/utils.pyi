# Written by `python -m tests.api.stubs`.
from paddle.incubate.asp import calculate_density as calculate_density
