# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
DOWNLOAD_RETRY_LIMIT: int
WEIGHTS_HOME: str
_decompress: Any
_download: Any
_get_unique_endpoints: Any
_map_path: Any
_md5check: Any
def check_and_create_dir(path: Any) -> None: ...
def get_path_from_url(url: str, root_dir: Any, md5sum: str | None = None, check_exist: bool = True, decompress: bool = True, method: str = 'get') -> str: "The path of `url`'s file in `root_dir`, or of what it unpacks to.\n\nWith `check_exist=False`, a file that no checksum vouches for is fetched again."
def get_weights_path_from_url(url: str, md5sum: str | None = None) -> str: "The path of `url`'s file in `WEIGHTS_HOME`, downloaded if need be."
def is_url(path: Any) -> bool: ...
logger: Any
