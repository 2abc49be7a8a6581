"""The local file system behind fleet's interface."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from ...._unsupported import unsupported

__all__ = ["FSFileExistsError", "FSFileNotExistsError", "HDFSClient", "LocalFS"]

HDFSClient = unsupported("paddle.distributed.fleet.utils.HDFSClient", "Mount the file system, and use LocalFS.")


class FSFileExistsError(FileExistsError):
    pass


class FSFileNotExistsError(FileNotFoundError):
    pass


class LocalFS:
    def is_file(self, fs_path: str) -> bool:
        return os.path.isfile(fs_path)

    def is_dir(self, fs_path: str) -> bool:
        return os.path.isdir(fs_path)

    def is_exist(self, fs_path: str) -> bool:
        return os.path.exists(fs_path)

    def need_upload_download(self) -> bool:
        return False

    def ls_dir(self, fs_path: str) -> tuple[list[str], list[str]]:
        """The names of the directories, and of the files; none if the path does not exist."""
        entries = sorted(Path(fs_path).iterdir()) if self.is_exist(fs_path) else []
        return [each.name for each in entries if each.is_dir()], [
            each.name for each in entries if not each.is_dir()
        ]

    def list_dirs(self, fs_path: str) -> list[str]:
        return self.ls_dir(fs_path)[0]

    def mkdirs(self, fs_path: str) -> None:
        if self.is_file(fs_path):
            raise AssertionError(f"{fs_path} is a file.")
        os.makedirs(fs_path, exist_ok=True)

    def touch(self, fs_path: str, exist_ok: bool = True) -> None:
        if not self.is_exist(fs_path):
            Path(fs_path).touch()
        elif not exist_ok:
            raise FSFileExistsError(fs_path)

    def rename(self, fs_src_path: str, fs_dst_path: str) -> None:
        os.rename(fs_src_path, fs_dst_path)

    def delete(self, fs_path: str) -> None:
        """Remove a file or a whole directory, if it exists."""
        if self.is_dir(fs_path) and not os.path.islink(fs_path):
            shutil.rmtree(fs_path)
        else:
            Path(fs_path).unlink(missing_ok=True)

    def mv(self, src_path: str, dst_path: str, overwrite: bool = False, test_exists: bool = False) -> None:
        if not self.is_exist(src_path):
            raise FSFileNotExistsError(src_path)
        if self.is_exist(dst_path):
            if not overwrite or Path(src_path).resolve().is_relative_to(Path(dst_path).resolve()):
                raise FSFileExistsError(dst_path)
            self.delete(dst_path)
        self.rename(src_path, dst_path)
