# Written by `python -m tests.api.stubs`.
from typing import Any
_download: Any
from paddle.utils.download import get_path_from_url as get_path_from_url
from paddle.hub import help as help
from paddle.hub import list as list
from paddle.hub import load as load
from paddle.hub import load_state_dict_from_url as load_state_dict_from_url
paddle: Any
