# Written by `python -m tests.api.stubs`.
from paddle.utils import try_import as try_import
