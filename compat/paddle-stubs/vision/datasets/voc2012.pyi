# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.io import Dataset as Dataset
from paddle.vision.datasets import VOC2012 as VOC2012
_check_exists_and_download: Any
paddle: Any
