import argparse
import shutil
import sys

from tests.api.names import ROOT
from tests.api.stubs.modules import all_stubs

FOLDER = ROOT / "compat/paddle-stubs"


def main() -> int:
    parser = argparse.ArgumentParser(description="Write the stubs for editors.")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a stub is out of date")
    check, wanted = parser.parse_args().check, all_stubs()
    if check:
        texts = {path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in FOLDER.rglob("*.pyi")}
        if stale := sorted(path for path in {*wanted, *texts} if wanted.get(path) != texts.get(path)):
            print("Run `python -m tests.api.stubs`. Out of date:", *stale, sep="\n  ", file=sys.stderr)
        return int(bool(stale))
    shutil.rmtree(FOLDER)
    for path, text in wanted.items():
        (FOLDER / path).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / path).write_text(text, encoding="utf-8")
    return 0


sys.exit(main())
