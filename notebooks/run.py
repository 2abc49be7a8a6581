"""Runs the notebooks, each in a fresh kernel and an empty folder. None may raise, warn or leave a file."""

import argparse
import json
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

FOLDER = Path(__file__).resolve().parent


def execute(notebook: nbformat.NotebookNode) -> None:
    with tempfile.TemporaryDirectory() as folder:
        manager = AsyncKernelManager(transport="ipc", ip=str(Path(folder, "kernel")))
        manager.kernel_spec_manager.kernel_dirs = []  # this interpreter, whatever kernels are installed
        client = NotebookClient(notebook, manager, timeout=900, record_timing=False)
        # An empty cache, so that the timings are those of a first run.
        environment = os.environ | {"PADDLE_JAX_CACHE_DIR": str(Path(folder, "cache"))}
        (workplace := Path(folder, "work")).mkdir()
        client.execute(cwd=workplace, env=environment, cleanup_kc=True)
        if left := os.listdir(workplace):
            sys.exit(f"The notebook leaves {left} behind.")
    for output in (each for cell in notebook.cells for each in cell.get("outputs", ())):
        if output.get("name") == "stderr" and re.search(r"\wWarning: ", output.text):
            sys.exit(f"The notebook warns:\n{output.text}")


def store(notebook: nbformat.NotebookNode, path: Path) -> None:
    """Keep the outputs, without download bars or anything else that describes this machine."""
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [each for each in cell.outputs if not any("widget" in k for k in each.get("data", ()))]
    text = json.dumps(notebook)
    for local in (Path.home(), Path(sys.prefix), Path(tempfile.gettempdir()), FOLDER.parent):
        # The quote or space keeps base64 from matching by chance.
        if any(f"{before}{local}{os.sep}" in text for before in " '\"("):
            sys.exit(f"{path.name} prints the path {local}")
    nbformat.write(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, default=sorted(FOLDER.glob("*.ipynb")))
    parser.add_argument("--store", action="store_true", help="write the fresh outputs into the notebooks")
    arguments = parser.parse_args()
    for path in arguments.notebooks:
        notebook, start = nbformat.read(path, as_version=4), time.perf_counter()
        execute(notebook)
        if arguments.store:
            store(notebook, path)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
