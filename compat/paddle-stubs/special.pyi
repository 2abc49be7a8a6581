# Written by `python -m tests.api.stubs`.
from paddle import expm1 as expm1
from paddle import logsumexp as logsumexp
from paddle import softmax as softmax
