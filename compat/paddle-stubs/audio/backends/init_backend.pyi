# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.audio.backends import backend as backend
from paddle.audio.backends import get_current_backend as get_current_backend
from paddle.audio.backends import list_available_backends as list_available_backends
paddle: Any
from paddle.audio.backends import set_backend as set_backend
from paddle.audio.backends import wave_backend as wave_backend
