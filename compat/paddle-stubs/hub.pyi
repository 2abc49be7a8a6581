# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
import builtins
def help(repo_dir: Any, model: str, source: str = 'github', force_reload: bool = False) -> str: "An entry point's docstring."
def list(repo_dir: Any, source: str = 'github', force_reload: bool = False) -> builtins.list[str]: 'The entry points of "owner/name[:branch]", or of a folder with `source="local"`.'
def load(repo_dir: Any, model: str, source: str = 'github', force_reload: bool = False, **kwargs: Any) -> Any: 'Call an entry point with `kwargs`.'
def load_state_dict_from_url(url: str, model_dir: Any = None, check_hash: bool | str = False, file_name: str | None = None, map_location: str | None = None) -> Any: '`paddle.load` of a downloaded file, which may be alone in a zip archive.\n\n`check_hash` is the file\'s MD5 checksum. `map_location` is a device, or "numpy" for arrays.'
