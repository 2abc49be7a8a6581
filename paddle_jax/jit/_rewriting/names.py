"""Which names a piece of code reads and binds, and which are still needed after each statement."""

import ast
from collections.abc import Iterable, Iterator

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Every name that the rewriter introduces starts with this.
PREFIX = "_jit_"
# These builtins do not call the classes that they are given.
CLASS_TESTS = ("isinstance", "issubclass", "super")


def in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes and their descendants, without the insides of nested functions and classes."""
    stack = list(nodes)
    while stack:
        node = stack.pop()
        yield node
        if not isinstance(node, SCOPES):
            stack += ast.iter_child_nodes(node)


def bound(nodes: Iterable[ast.AST]) -> set[str]:
    found: set[str] = set()
    private: set[int] = set()
    for node in in_scope(nodes):
        if isinstance(node, _COMPREHENSIONS):
            private |= {id(each) for loop in node.generators for each in ast.walk(loop.target)}
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) and id(node) not in private:
            found.add(node.id)
        elif isinstance(node, ast.alias):
            found.add(node.asname or node.name.partition(".")[0])
        elif isinstance(name := getattr(node, "name", None) or getattr(node, "rest", None), str):
            found.add(name)
    return found


def read(nodes: Iterable[ast.AST]) -> set[str]:
    found = set()
    for node in (each for root in nodes for each in ast.walk(root)):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            found.add(node.target.id)
    return found


def contained(function: ast.FunctionDef) -> frozenset[str]:
    """The variables and attributes that the function does not hand on unseen.

    It calls them, takes their attributes, or reads them at a node that is marked here for the rewriter.
    """
    own = list(in_scope(function.body))
    kept: set[ast.AST] = set()
    for node in own:
        if isinstance(node, ast.Attribute):
            kept.add(node.value)
        elif isinstance(node, ast.Call):
            kept.add(node.func)
            if getattr(node.func, "id", None) in CLASS_TESTS:
                kept.update(each for kinds in node.args for each in getattr(kinds, "elts", [kinds]))
    outer = {name for node in own if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
    parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    local = (bound(function.body) | parameters) - outer
    patterns = {each for node in own if isinstance(node, ast.pattern) for each in ast.walk(node)}
    for node in set(own) - kept - patterns:
        is_shared = isinstance(node, ast.Attribute) or (isinstance(node, ast.Name) and node.id not in local)
        if is_shared and isinstance(node.ctx, ast.Load):  # type: ignore[attr-defined]
            vars(node)["is_handed_on"] = True
            kept.add(node)
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    loads = [node for node in nodes if isinstance(node, ast.Name | ast.Attribute)]
    names = {node: node.id if isinstance(node, ast.Name) else node.attr for node in loads}
    # What an import statement binds may get another name.
    renamed = {node.name for node in nodes if isinstance(node, ast.alias) and node.asname}
    handed_on = {name for node, name in names.items() if node not in kept and isinstance(node.ctx, ast.Load)}
    return frozenset(names.values()) - handed_on - renamed


class Liveness:
    """For code without `break`, `continue` or an early `return`: what is read later, at each `if` and loop."""

    def __init__(self, body: list[ast.stmt], always: set[str]) -> None:
        self.needed: dict[ast.stmt, set[str]] = {}
        # A nested function may read a variable at any time.
        self._always = always | read(node for node in in_scope(body) if isinstance(node, SCOPES))
        self._block(body, set())

    def _block(self, body: list[ast.stmt], live: set[str]) -> set[str]:
        for statement in reversed(body):
            live = self._before(statement, live)
        return live

    def _before(self, node: ast.stmt, live: set[str]) -> set[str]:
        if isinstance(node, ast.If):
            self.needed[node] = live | self._always
            return read([node.test]) | self._block(node.body, live) | self._block(node.orelse, live)
        if isinstance(node, ast.While | ast.For):
            return self._before_loop(node, live)
        if isinstance(node, ast.With):
            return read(node.items) | self._block(node.body, live)
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value is not None:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            return (live - bound(targets)) | read([node])
        live = live | read([node])
        for inner in in_scope([node]):
            if isinstance(inner, ast.If | ast.While | ast.For):
                self.needed[inner] = live | self._always
        return live

    def _before_loop(self, node: ast.While | ast.For, live: set[str]) -> set[str]:
        test = [node.test] if isinstance(node, ast.While) else getattr(node, "stops", [])
        target = bound([node.target]) if isinstance(node, ast.For) else set()
        head = live | read(test)
        while not (more := self._block(node.body, head) - target) <= head:
            head = head | more
        self.needed[node] = head | self._always
        return head | read([node.iter] if isinstance(node, ast.For) else [])
