"""Importing, saving and downloading in a Python that lacks what only Unix has."""

import pytest

from tests.processes import run_python

SOURCE = """
import os, signal, sys
# These choose their ways as they are imported, by `sys.platform`.
import asyncio, concurrent.futures.thread, multiprocessing, numpy, platform, shutil, threading, uuid
platform.uname()
platform.libc_ver = lambda: ("", "")
for name in ("fcntl", "resource", "pwd", "grp", "termios"):
    sys.modules[name] = None
for name in '''register_at_fork fork getuid geteuid getgid uname fchmod fchown chown O_DIRECTORY O_NOFOLLOW
        O_CLOEXEC sched_getaffinity sysconf setsid killpg getpgid mkfifo statvfs pread pwrite'''.split():
    delattr(os, name)
for name in "SIGKILL SIGHUP SIGALRM SIGUSR1 SIGCHLD SIGPIPE pthread_sigmask setitimer alarm".split():
    delattr(signal, name)
os.process_cpu_count = os.cpu_count
shutil.disk_usage = lambda path: os.stat("absent")
open_descriptor = os.open
def open_no_folder(path, *arguments, **options):
    if os.path.isdir(path):
        raise PermissionError(13, "Permission denied", path)
    return open_descriptor(path, *arguments, **options)
os.open, shutil._use_fd_functions = open_no_folder, False
shutil._rmtree_impl = shutil._rmtree_unsafe

import functools, http.server, paddle, paddle.distributed
from paddle.utils.download import get_path_from_url
net = paddle.nn.Linear(2, 2)
paddle.save(net.state_dict(), "served/native")
paddle.async_save(net.state_dict(), "served/tensors", safetensors=True)
paddle.clear_async_save_task_queue()
handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory="served")
with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
    threading.Thread(target=server.serve_forever, daemon=True).start()
    for name in ("native", "tensors"):
        path = get_path_from_url(f"http://127.0.0.1:{server.server_port}/{name}", "cache")
        print(paddle.load(path)["weight"].tolist() == net.weight.tolist())
print(sorted(os.listdir("served")), sorted(os.listdir("cache")))
"""


@pytest.mark.slow
def test_without_unix_only_names(tmp_path):
    done = run_python(SOURCE, cwd=tmp_path, PADDLE_JAX_OFFLINE="0", no_proxy="127.0.0.1")
    assert done.stdout.splitlines() == ["True", "True", "['native', 'tensors'] ['native', 'tensors']"]
