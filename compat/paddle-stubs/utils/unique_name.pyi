# Written by `python -m tests.api.stubs`.
from contextlib import _GeneratorContextManager
from typing import Any
from typing import overload
class UniqueNameGenerator:
    'Numbers each key from zero.'
    ids: Any
    prefix: Any
    def __call__(self, key: str) -> str: ...
    def __init__(self, prefix: str | None = None) -> None: ...
def generate(key: str) -> str: '`key` with the next number for it.'
def guard(new_generator: Any = None) -> _GeneratorContextManager[None]: 'Count afresh inside a `with` block; a string becomes the prefix of every name.'
def switch(new_generator: Any = None, new_para_name_checker: Any = None) -> tuple[UniqueNameGenerator, None]: 'Count with another generator, or afresh; returns the one so far. The names in use go with a generator.'
generate_with_ignorable_key = generate
