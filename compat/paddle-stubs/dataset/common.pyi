# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
DATA_HOME: str
_check_exists_and_download: Any
def download(url: str, module_name: str, md5sum: str | None, save_name: str | None = None) -> str: "The path of `url`'s file in `DATA_HOME/module_name`, downloaded if it is missing or fails its checksum."
def md5file(fname: str) -> str: ...
def must_mkdirs(path: Any) -> None: ...
paddle: Any
