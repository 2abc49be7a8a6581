# Written by `python -m tests.api.stubs`.
from . import context_parallel as context_parallel
from . import parallelize as parallelize
from . import pipeline_parallel as pipeline_parallel
from . import tensor_parallel as tensor_parallel
