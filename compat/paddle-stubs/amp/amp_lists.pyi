# Written by `python -m tests.api.stubs`.
from typing import Any
BF16_BLACK_LIST: Any
BF16_WHITE_LIST: Any
EXTRA_BLACK_LIST: Any
FP16_BLACK_LIST: Any
FP16_WHITE_LIST: Any
ONLY_FP16_WHITE_LIST: Any
WHITE_LIST: Any
from paddle.amp import black_list as black_list
from paddle.amp import white_list as white_list
