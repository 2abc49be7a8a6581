"""`python -m tests.api.coverage` writes docs/coverage.md."""

import ast
import inspect
import itertools
import json
import re
import textwrap
from collections import Counter, defaultdict

from paddle_jax._unsupported import Unsupported
from tests.api.names import MISSING, PADDLE_NAMES, ROOT, resolve

# These name things without running them.
LEFT_OUT = ("api", "cli")
COVERED, UNTESTED, STAND_IN, ABSENT = STATES = ("Covered", "Untested", "Unsupported", "Missing")
INTRODUCTION = """\
# Coverage

{covered:,} of Paddle 3.3.1's {total:,} public names ({share}) work and are used by a test.
`python -m tests.api.coverage` writes this page. `paddle-jax check` answers the same question for
[your own code](migrating.md), and [Differences](differences.md) lists where results differ.

| Column | Meaning |
|---|---|
| Covered | It resolves, and a test or a recorded case names it, or names the same object by another path |
| Untested | It resolves, but no test names it |
| Unsupported | It imports, and a call raises an error that says what to use instead |
| Missing | It raises `AttributeError` or `ImportError` |

The tests are read, not traced: a name counts when the code or the strings of one test file hold both it and its
namespace, or compose it for `getattr`. Operators such as `__mul__` count only where a test spells them so. None of
this says how many of a name's arguments are tested.
"""


def words_of_strings(nodes):
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return set(re.findall(r"\w+", " ".join(each for each in constants if isinstance(each, str))))


def composed_names(function, tables):
    """What `getattr(owner, f"max_pool{n}d")` may look up, from the test's strings and the tables it uses."""
    nodes = list(ast.walk(function))
    used = [tables[node.id] for node in nodes if isinstance(node, ast.Name) and node.id in tables]
    values = nodes + [node for table in used for node in ast.walk(table)]
    ranks = {str(node.value) for node in values if isinstance(node, ast.Constant) and node.value in (1, 2, 3)}
    fillers = words_of_strings(values) | ranks
    for call in nodes:
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) == "getattr":
            name = call.args[1]
            parts = [name.left, name.right] if isinstance(name, ast.BinOp) else getattr(name, "values", [])
            choices = [[part.value] if isinstance(part, ast.Constant) else fillers for part in parts]
            if sum(each is fillers for each in choices) <= 2:
                yield from map("".join, itertools.product(*choices))


def words_in(source):
    """Attributes, imported names and the words of strings; not comments, docstrings or variables."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    named = [node for node in nodes if isinstance(node, ast.Attribute | ast.alias | ast.ImportFrom)]
    paths = [getattr(node, field, None) or "" for node in named for field in ("attr", "name", "module")]
    tables = {ast.unparse(node.targets[0]): node for node in tree.body if isinstance(node, ast.Assign)}
    composed = {name for statement in tree.body for name in composed_names(statement, tables)}
    return {*".".join(paths).split("."), *words_of_strings(nodes), *composed}


def words_of_each_test(folder):
    for path in sorted(folder.rglob("*.py")):
        if path.relative_to(folder).parts[0] not in LEFT_OUT:
            recorded = path.parent / "recorded" / f"{path.stem.removeprefix('test_')}.json"
            cases = " ".join(json.loads(recorded.read_text())) if recorded.exists() else ""
            yield words_in(path.read_bytes()) | set(re.findall(r"\w+", cases))


def is_named(name, tests):
    *owners, last = name.split(".")
    # Methods are called on objects, so their class need not be named.
    needed = {last} if owners[-1] in ("paddle", "Tensor", "Layer") else {last, owners[-1]}
    return any(needed <= words for words in tests)


def states(names, tests):
    found = {name: resolve(name) for name in names}
    named = {name for name in names if is_named(name, tests)}
    used = {id(found[name]) for name in named if inspect.isroutine(found[name]) or inspect.isclass(found[name])}

    def state(name, value):
        if value is MISSING:
            return ABSENT
        if inspect.isclass(value) and issubclass(value, Unsupported):
            return STAND_IN
        return COVERED if name in named or id(value) in used else UNTESTED

    return {name: state(name, value) for name, value in found.items()}


def share(counts):
    return f"{100 * counts[COVERED] // counts.total()}%"


def page(by_name):
    spaces = defaultdict(dict)
    for name, state in by_name.items():
        owner, _, last = name.rpartition(".")
        spaces[owner][last] = state
    total = Counter(by_name.values())
    lines = [INTRODUCTION.format(covered=total[COVERED], total=total.total(), share=share(total))]
    lines += [f"| Namespace | Names | {' | '.join(STATES)} | Share |", "|---|" + "--:|" * (len(STATES) + 2)]
    rows = {f"`{space}`": Counter(members.values()) for space, members in sorted(spaces.items())}
    whole = {title: counts for title, counts in rows.items() if counts[COVERED] == counts.total()}
    rows = {title: counts for title, counts in rows.items() if title not in whole}
    rows |= {f"The other {len(whole)}": sum(whole.values(), Counter())} if whole else {}
    rows["All"] = total
    for title, counts in rows.items():
        cells = [title, counts.total(), *(counts[state] or "" for state in STATES), share(counts)]
        lines.append(f"| {' | '.join(map(str, cells))} |")
    lines += ["", *textwrap.wrap(f"Fully covered: {', '.join(whole)}.", 115)] if whole else []
    for state in (ABSENT, STAND_IN, UNTESTED):
        lines += ["", f"## {state}", ""] if total[state] else []
        for space, members in sorted(spaces.items()):
            if listed := [f"`{name}`" for name in members if members[name] == state]:
                lines += textwrap.wrap(f"- `{space}`: {', '.join(listed)}", 115, subsequent_indent="  ")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    results = states(PADDLE_NAMES, list(words_of_each_test(ROOT / "tests")))
    (ROOT / "docs/coverage.md").write_text(page(results))
    print(dict(Counter(results.values())))
