# Written by `python -m tests.api.stubs`.
from contextlib import _GeneratorContextManager
from typing import Any
from typing import overload
class Stats:
    'What the engine has done in this process.'
    def __eq__(self, other: Any) -> Any: ...
    def __init__(self, interpreted: int = 0, compiled_runs: int = 0, compiles: int = 0, disk_hits: int = 0) -> None: ...
    compiled_runs: Any
    compiles: Any
    disk_hits: Any
    interpreted: Any
def get_mode() -> str: 'The current engine mode.'
def set_mode(name: str) -> None: 'Choose how ops run from now on: "auto", "host", "compiled" or "immediate".'
def stats() -> Stats: 'How many graphs this process has interpreted, compiled, loaded from disk and run compiled.'
def synchronize() -> None: 'Run everything that is pending, in every thread, and wait for it.'
def using_cpu_amp(enabled: bool = True) -> _GeneratorContextManager[None]: 'Let `paddle.amp` take effect on the CPU inside a `with` block. The switch is process-wide.'
def using_mode(name: str) -> _GeneratorContextManager[None]: 'Use an engine mode inside a `with` block. The mode is process-wide.'
def wait_for_compiler() -> None: 'Return once the background compile, if there is one, has finished.'
