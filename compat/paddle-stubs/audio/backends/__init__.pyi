# Written by `python -m tests.api.stubs`.
from typing import overload
from . import backend as backend
from . import init_backend as init_backend
from . import wave_backend as wave_backend
def get_current_backend() -> str: ...
from paddle.audio import info as info
def list_available_backends() -> list[str]: ...
from paddle.audio import load as load
from paddle.audio import save as save
def set_backend(backend_name: str) -> None: ...
