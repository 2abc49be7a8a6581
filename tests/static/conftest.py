import paddle
import pytest


@pytest.fixture
def exe():
    """Static mode with fresh Programs, names and scope; gives an Executor."""
    static = paddle.static
    paddle.enable_static()
    try:
        with (
            static.program_guard(static.Program(), static.Program()),
            static.scope_guard(static.Scope()),
            paddle.utils.unique_name.guard(),
        ):
            yield static.Executor()
    finally:
        paddle.disable_static()
