# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.io import Dataset as Dataset
from paddle.text import WMT16 as WMT16
_check_exists_and_download: Any
paddle: Any
