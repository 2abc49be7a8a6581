# Written by `python -m tests.api.stubs`.
from paddle.distribution import Independent as Independent
from paddle.distribution import distribution as distribution
