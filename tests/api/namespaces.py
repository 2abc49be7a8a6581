"""`python -m tests.api.namespaces PADDLE_PYTHON` writes the table of what each of Paddle's modules holds.

Real Paddle says which names, over all its modules, are one object. Each object that we have under any of those
names is then listed under all of them. Run it again after adding to `compat/_paddle_compat`.
"""

import argparse
import builtins
import collections
import importlib
import json
import subprocess
import sys
import textwrap
from pathlib import Path
from types import ModuleType

HERE = Path(__file__).parent
TABLE = HERE.parent.parent / "compat/_paddle_compat/namespaces.txt"
PUBLIC = set((HERE / "paddle_names.txt").read_text().split())
# Tables of kernels. Paddle's `sum` may be its kernel, but ours take other arguments than the kernel does.
KERNELS = ("_C_ops", "_legacy_C_ops", "_pir_ops", "base.libpaddle.pir.ops")
# Packages whose insides we lack in good part. That a module there imports `Tensor` is no reason to offer it.
PARTIAL = """
    _typing api_tracer apy base cinn cinn_config cost_model dataset decomposition distributed incubate jit pir
    static tensorrt utils.cpp_extension
""".split()  # noqa: SIM905


def is_within(path, packages):
    return any(f"{path}.".startswith(f"{each}.") for each in packages)


def census():
    """Under real Paddle: by path, `__all__` and for each name a module's path or an object's identity."""
    import paddle  # noqa: F401

    for name in (HERE / "paddle_modules.txt").read_text().split():
        if not is_within(name.partition(".")[2], PARTIAL):
            importlib.import_module(name)
    modules = {name: each for name, each in sys.modules.items() if is_within(name, ["paddle"])}
    paths = {id(each): name.partition(".")[2] for name, each in modules.items()}
    found = {}
    for module_name, module in modules.items():
        held = {}
        for name, each in vars(module).items():
            origin = str(getattr(each, "__module__", None) or "paddle")
            if name.startswith("__") or not (origin.startswith("paddle") or not callable(each)):
                continue
            if not isinstance(each, ModuleType):
                # Equal numbers and strings may be one object by chance.
                identity = f"{id(each)}" if callable(each) else f"{id(each)} {name}"
                held[name] = {"is": identity, "own": origin == module_name, "callable": callable(each)}
            elif id(each) in paths:
                held[name] = {"module": paths[id(each)]}
        found[module_name.partition(".")[2]] = {"all": vars(module).get("__all__"), "held": held}
    return found


def homes_of(modules):
    """For each of Paddle's objects that we have, the place where we keep it; a public one if possible."""
    from _paddle_compat import facades

    places = collections.defaultdict(list)
    for path, module in modules.items():
        for name, each in module["held"].items():
            if "is" in each:
                is_public = f"paddle.{path}.{name}".replace("..", ".") in PUBLIC
                places[each["is"]].append((not is_public, not each["own"], path.count("."), len(path), path, name))
    homes = {}
    for identity, spellings in places.items():
        for *_, path, name in sorted(spellings):
            try:
                ours = facades.kept_at(path, name)
            except AttributeError:
                continue
            if callable(ours) or not isinstance(ours, ModuleType):
                homes[identity] = path, name
                break
    return homes


def offered(modules, homes):
    """The paths of the modules to list, with their parents."""
    from _paddle_compat import facades

    paths = {""}
    for path, module in modules.items():
        had = [each for each in module["held"].values() if each.get("is") in homes and each["callable"]]
        is_worthy = any(each["own"] or not is_within(path, PARTIAL) for each in had)
        if is_worthy or facades.is_listed(path) or (path and facades.own_spec(path)):
            parts = path.split(".")
            paths.update(".".join(parts[:count]) for count in range(1, len(parts) + 1))
    return paths & modules.keys()


def paragraph(path, module, homes, paths):
    from _paddle_compat import facades

    is_ours = not path or facades.own_spec(path)
    lines, names = collections.defaultdict(list), set()
    for name, each in sorted(module["held"].items()):
        if each.get("module") in paths:
            home, original, usual = "modules", each["module"], f"{path}.{name}".lstrip(".")
        elif each.get("is") in homes:
            (home, original), usual = homes[each["is"]], name
        else:
            continue
        # It would become a global of our module, whose code may mean Python's function.
        if is_ours and "is" in each and hasattr(builtins, name) and not hasattr(facades.module_at(path), name):
            continue
        lines[home].append(name if original == usual else f"{name}={original}")
        names.add(name)
    rows = sorted(lines.items())
    if module["all"] is not None:
        rows.append(("__all__", [name for name in dict.fromkeys(module["all"]) if name in names]))
    text = [f"[{path}]"]
    for home, words in rows:
        text += [f"{home}: {part}".rstrip() for part in textwrap.wrap(" ".join(words), 113 - len(home)) or [""]]
    return "\n".join(text)


def write_lacking(modules):
    """Without this list, a name that we do not support could not be told from a typo."""
    from _paddle_compat import facades, table

    text = []
    for path, module in sorted(modules.items()):
        held = {name for name in module["held"] if name[0] != "_"} - table.contents(path).names.keys()
        if facades.is_listed(path) and path in KERNELS:
            held -= set(dir(facades.module_at(path)))
        if held and facades.is_listed(path):
            text.append("\n".join([f"[{path}]", *textwrap.wrap(" ".join(sorted(held)), 115)]))
    TABLE.with_name("lacking.txt").write_text("\n\n".join(text) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paddle_python", help="an interpreter that has real Paddle")
    command = [parser.parse_args().paddle_python, "-I", "-W", "ignore", __file__, "--census"]
    modules = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1])
    from _paddle_compat import table

    table.paragraphs().clear()  # nothing may be found through the old table
    table.contents.cache_clear()
    kernels = {path: modules.pop(path) for path in KERNELS if path in modules}
    homes = homes_of(modules)
    paths = offered(modules, homes)
    known = paths | {path for path in kernels if importlib.import_module("_paddle_compat.facades").is_listed(path)}
    TABLE.write_text("\n\n".join(paragraph(path, modules[path], homes, known) for path in sorted(paths)) + "\n")
    table.paragraphs.cache_clear()
    table.contents.cache_clear()
    write_lacking(modules | kernels)
    print(f"{len(paths)} modules, {len(homes)} objects")


if __name__ == "__main__":
    print(json.dumps(census())) if sys.argv[1:] == ["--census"] else main()
