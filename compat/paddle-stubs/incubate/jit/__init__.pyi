# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
from . import inference_decorator as inference_decorator
inference: Any
def is_inference_mode(function: Any) -> bool: 'Whether `incubate.inference` has compiled `function`, which here it never has.'
