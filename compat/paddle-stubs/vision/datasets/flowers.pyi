# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.io import Dataset as Dataset
from paddle.vision.datasets import Flowers as Flowers
_check_exists_and_download: Any
paddle: Any
from paddle.utils import try_import as try_import
