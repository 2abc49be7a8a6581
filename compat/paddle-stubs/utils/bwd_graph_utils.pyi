# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.utils.download import check_and_create_dir as check_and_create_dir
paddle: Any
