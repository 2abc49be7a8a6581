# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.text import Conll05st as Conll05st
from paddle.io import Dataset as Dataset
_check_exists_and_download: Any
