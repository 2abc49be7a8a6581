import concurrent.futures
import os
import socket
import tarfile
import zipfile

import paddle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paddle.utils import download

from tests.data.samples import tar, tree, write, zipped
from tests.processes import run_python

BODY = bytes(range(256)) * 3000


def test_a_file_is_fetched_once_into_paddles_folders(server, cache, capsys):
    url, md5 = server.offer("models/net.pdparams", BODY)
    for _ in range(2):
        assert download.get_weights_path_from_url(url, md5) == f"{cache}/hapi/weights/net.pdparams"
        path = paddle.dataset.common.download(url, "set/a", md5.upper(), "b")
    assert tree(cache) == {"hapi/weights/net.pdparams": BODY, "dataset/set/a/b": BODY}
    assert len(server.requests) == 2 and paddle.dataset.common.md5file(path) == md5
    assert "0.8 of 0.8 MB (100%)" in capsys.readouterr().err


@pytest.mark.parametrize("fault", [503, "cut", "garbled", "redirect", "no length"])
def test_passing_faults_are_survived(server, cache, fault):
    url, md5 = server.offer("file", BODY)
    server.faults = [fault] * 2 if fault != "redirect" else [fault]
    download.get_path_from_url(url, cache, md5 if fault == "garbled" else None)
    assert tree(cache) == {"file": BODY}


@pytest.mark.parametrize(
    ("fault", "reason", "attempts"), [(404, "404", 1), ("cut", "after 2 of", 3), ("garbled", "checksum", 3)]
)
def test_a_failure_says_why_and_leaves_nothing(server, cache, fault, reason, attempts):
    url, md5 = server.offer("file", BODY)
    server.faults = [fault] * 3
    with pytest.raises(RuntimeError, match=f"{reason}.*put the file at {cache}/file"):
        download.get_path_from_url(url, cache, md5)
    assert os.listdir(cache) == [] and len(server.requests) == attempts


def test_a_silent_server_times_out(server, cache, monkeypatch):
    monkeypatch.setattr("paddle_jax.utils._transfer.SECONDS_OF_SILENCE", 0.02)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(RuntimeError, match="timed out"):
        download.get_path_from_url(f"http://127.0.0.1:{silent.getsockname()[1]}/file", cache)


def test_when_a_cached_file_is_replaced(server, cache):
    url, md5 = server.offer("file", BODY)
    write(cache, {"file": b"old"})
    download.get_path_from_url(url, cache)
    assert tree(cache) == {"file": b"old"}
    for options in ({"md5sum": md5}, {"check_exist": False}):
        write(cache, {"file": b"old"})
        download.get_path_from_url(url, cache, **options)
        assert tree(cache) == {"file": BODY}


def test_offline_uses_only_the_cache(server, cache, monkeypatch):
    url, md5 = server.offer("file", BODY)
    monkeypatch.setenv("PADDLE_JAX_OFFLINE", "1")
    with pytest.raises(RuntimeError, match="PADDLE_JAX_OFFLINE"):
        download.get_path_from_url(url, cache, md5)
    assert write(cache, {"file": BODY}) == [download.get_path_from_url(url, cache, md5)] and not server.requests


def test_a_name_with_spaces_and_chinese(server, cache):
    server.offer("a%20%E6%A8%A1", BODY)
    assert download.get_path_from_url(f"{server.url}/a 模", cache) == f"{cache}/a 模"


@pytest.mark.slow
def test_processes_share_one_download(server, cache):
    url, md5 = server.offer("set.tgz", tar({f"set/{n}": BODY for n in range(5)}))
    server.faults = ["slow"]
    script = f"""
import multiprocessing, os
from paddle.utils.download import get_path_from_url
def count(_):
    return sum(each.stat().st_size for each in os.scandir(get_path_from_url({url!r}, {str(cache)!r}, {md5!r})))
with multiprocessing.get_context("fork").Pool(4) as pool:
    print(pool.map(count, range(4), 1))
"""
    assert run_python(script).stdout.strip() == str([5 * len(BODY)] * 4)
    assert len(server.requests) == 1 and sorted(os.listdir(cache)) == ["set", "set.tgz"]


def test_threads_share_one_download_and_clear_up_after_a_killed_one(server, cache):
    url, _ = server.offer("file", BODY)
    write(cache, {f".paddle_jax-partial-{os.uname().nodename}@x/file": b"half"})
    server.faults = ["slow"]
    with concurrent.futures.ThreadPoolExecutor() as pool:
        assert len({*pool.map(download.get_path_from_url, [url] * 3, [cache] * 3)}) == 1
    assert len(server.requests) == 1 and tree(cache) == {"file": BODY}


@pytest.mark.parametrize(("pack", "name"), [(tar, "a.tgz"), (zipped, "a.zip")])
@pytest.mark.parametrize(
    ("files", "root", "under"),
    [
        (["one"], "one", ""),
        (["v1.0/x", "v1.0/y/z"], "v1.0", ""),
        (["./top/x"], "top", ""),
        (["x", "y/z"], "a", "a"),
    ],
)
def test_where_an_archive_unpacks(server, cache, pack, name, files, root, under):
    url, _ = server.offer(name, pack(dict.fromkeys(files, b"content")))
    assert download.get_path_from_url(url, cache, decompress=False) == str(cache / name)
    assert download.get_path_from_url(url, cache) == str(cache / root)
    assert {*tree(cache)} == {name, *(os.path.normpath(os.path.join(under, each)) for each in files)}


def test_unpacking_again_mends_the_folder_and_keeps_other_files(tmp_path):
    (archive,) = write(tmp_path, {"a.zip": zipped({"set/x": b"1", "set/y": b"2"})})
    download._decompress(archive)
    (tmp_path / "set/x").rename(tmp_path / "set/mine")
    download._decompress(archive)
    assert tree(tmp_path / "set") == {"x": b"1", "y": b"2", "mine": b"1"}
    write(tmp_path, {"a.zip": zipped({"set/x": b"3", "set/y": b"4"})})
    download._decompress(archive)
    assert tree(tmp_path / "set") == {"x": b"3", "y": b"4", "mine": b"1"}


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["..", ".", "a", "b"]), max_size=3), st.sampled_from("/\\"), st.booleans())
def test_no_name_leads_out_of_the_folder(tmp_path_factory, parts, separator, as_tar):
    outer = tmp_path_factory.mktemp("outer")
    files = {"first": b"1", separator.join([*parts, "file"]): b"2"}
    (archive,) = write(outer / "1/2/3", {"a.pack": (tar if as_tar else zipped)(files)})
    if ".." in parts:
        with pytest.raises(ValueError, match="leads out"):
            download._decompress(archive)
        assert [*tree(outer)] == ["1/2/3/a.pack"]
    else:
        assert sorted(tree(outer / download._decompress(archive)).values()) == [b"1", b"2"]


@pytest.mark.parametrize("pack", [tar, zipped])
def test_an_absolute_name_is_refused(tmp_path, pack):
    with pytest.raises(ValueError, match="leads out"):
        download._decompress(*write(tmp_path / "in", {"a": pack({f"{tmp_path}/out": b"1"})}))
    assert os.listdir(tmp_path) == ["in"]


def test_links_and_special_files_are_skipped(tmp_path, caplog):
    members = {}
    for name, kind in {"soft": tarfile.SYMTYPE, "hard": tarfile.LNKTYPE, "pipe": tarfile.FIFOTYPE}.items():
        member = members[f"set/{name}"] = tarfile.TarInfo()
        member.type, member.linkname = kind, str(tmp_path)
    link = zipfile.ZipInfo("set/soft")
    link.external_attr = 0o120777 << 16
    for archive in (tar(members | {"set/soft/x": b"1"}), zipped({link: str(tmp_path), "set/soft/x": b"1"})):
        download._decompress(*write(tmp_path, {"a": archive}))
    assert sorted(os.listdir(tmp_path)) == ["a", "set"] and tree(tmp_path / "set") == {"soft/x": b"1"}
    assert caplog.text.count("Skipping") == 4


@pytest.mark.parametrize("pack", [tar, zipped])
def test_limits_and_damage(tmp_path, monkeypatch, pack):
    whole = pack({"set/a": b"1", "set/b": os.urandom(100_000)})
    with pytest.raises(ValueError, match="damaged"):
        download._decompress(*write(tmp_path, {"a": whole[:50_000]}))
    (archive,) = write(tmp_path, {"a": whole})
    monkeypatch.setenv("PADDLE_JAX_MAX_UNPACKED_BYTES", "100000")
    with pytest.raises(ValueError, match="more than 100,000 bytes"):
        download._decompress(archive)
    monkeypatch.setattr("paddle_jax.utils._archives.MAX_MEMBERS", 1)
    with pytest.raises(ValueError, match="more than 1 members"):
        download._decompress(archive)
    assert os.listdir(tmp_path) == ["a"]


def test_bad_arguments(server, tmp_path):
    url, md5 = server.offer("file", BODY)
    with pytest.raises(AssertionError, match="URL"):
        download.get_path_from_url(str(tmp_path), tmp_path)
    with pytest.raises(AssertionError, match="method"):
        download.get_path_from_url(url, tmp_path, method="wget")
    with pytest.raises(ValueError, match="file name"):
        download.get_path_from_url(f"{url}/", tmp_path)
    with pytest.raises(ValueError, match="inside DATA_HOME"):
        paddle.dataset.common.download(url, "set", md5, "../../file")
    with pytest.raises(ValueError, match="Only http"):
        paddle.dataset.common.download(f"file://{tmp_path}/file", "set", md5)
    with pytest.raises(TypeError, match="neither"):
        download._decompress(*write(tmp_path, {"zeros": bytes(2048)}))
    with pytest.raises(NotADirectoryError):
        download.check_and_create_dir(str(tmp_path / "zeros"))
    assert not server.requests


def test_helpers_that_libraries_import(server, tmp_path):
    url, md5 = server.offer("file", BODY)
    assert download._get_unique_endpoints(["b:2", "a:9", "b:1"]) == {"a:9", "b:1"}
    assert download.is_url(url) and not download.is_url("ftp") and download.logger.name == "paddle.utils.download"
    path = paddle.dataset.common._check_exists_and_download(None, url, md5, "set")
    assert paddle.dataset.common._check_exists_and_download(path, url, md5, "other", False) == path
    assert download._md5check(path, md5) and download._md5check(path) and not download._md5check(path, "0" * 32)
