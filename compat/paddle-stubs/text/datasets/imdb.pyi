# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.io import Dataset as Dataset
from paddle.text import Imdb as Imdb
_check_exists_and_download: Any
