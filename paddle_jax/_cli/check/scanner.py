"""Follows what each variable of a file stands for, and notes each use of Paddle that would fail or differ."""

from __future__ import annotations

import ast
import builtins
import contextlib
from collections import ChainMap, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from . import guards
from .differences import Page
from .findings import Finding, Kind
from .names import ROOTS, Known, Names, refused_keywords, result_of
from .sources import Unit

# None stands for anything that is not known to be Paddle's.
Scope: TypeAlias = ChainMap[str, Known | None]
_BUILT_IN = frozenset({*dir(builtins), "display", "get_ipython", "In", "Out"})


class _Context(NamedTuple):
    """What surrounds the code that is being read."""

    scope: Scope
    # The scope that functions defined here can see, which leaves out class bodies.
    closure: Scope
    cell: int | None = None
    caught: tuple[type, ...] = ()
    unreachable: bool = False


def _joined(values: list[Known | None]) -> Known | None:
    """After branches: an import that any of them made, or an object on which they all agree."""
    if all(each == values[0] for each in values):
        return values[0]
    return next((each for each in values if each and not each.is_instance), None)


def _bound_names(trees: Iterable[ast.AST]) -> set[Any]:
    nodes = [node for tree in trees for node in ast.walk(tree)]
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)}
    return stored | {getattr(node, field, None) for node in nodes for field in ("name", "asname", "arg", "rest")}


class Scanner(ast.NodeVisitor):
    """Visiting an expression returns what it is known to be. Functions are read after the code around them."""

    def __init__(self, path: str, names: Names, differences: Page) -> None:
        self.findings: list[Finding] = []
        # The names that the file itself sets on Paddle's modules and classes.
        self.added: set[str] = set()
        self._path, self._names, self._differences = path, names, differences
        scope: Scope = ChainMap({"paddle": names.module("paddle")})
        self._at = _Context(scope, scope)
        self._functions: deque[tuple[Any, _Context]] = deque()
        self._starred: list[Known | None] = []
        self._unbound: list[tuple[ast.Name, _Context]] = []
        self._lookups = 0
        self._evaluates_annotations = True

    def scan(self, units: list[Unit]) -> None:
        for tree, cell in units:
            with self._inside(cell=cell):
                self._block(tree.body)
        while self._functions:
            function, self._at = self._functions.popleft()
            self._function_body(function)
        if self._starred and all(self._starred):
            self._report_unbound(_bound_names(tree for tree, _ in units))

    def _report_unbound(self, bound: set[str]) -> None:
        """A name that nothing binds can only have been meant to come from a star import."""
        modules = [each.path for each in self._starred if each]
        for node, context in self._unbound:
            self._at = context
            if node.id not in bound and node.id not in _BUILT_IN and not node.id.startswith("_"):
                message = f"is not among the names that `import *` takes from {' or '.join(modules)}"
                self._report(node, "missing", f"{modules[-1]}.{node.id}", message, NameError)

    @contextlib.contextmanager
    def _inside(self, **changes: Any) -> Iterator[None]:
        before, self._at = self._at, self._at._replace(**changes)
        try:
            yield
        finally:
            self._at = before

    def _report(self, node: Any, kind: Kind, name: str, message: str, raises: type | None = None) -> None:
        at = self._at
        guarded = raises is not None and (at.unreachable or issubclass(raises, at.caught))
        place = self._path, at.cell, node.lineno, node.col_offset + 1
        self.findings.append(Finding(*place, kind, name, message, guarded, raises is not None and not guarded))

    def _found(self, node: ast.AST, known: Known | None, raises: type = AttributeError) -> Known | None:
        self._lookups += known is not None
        if known is None or not known.is_missing:
            return known
        self._report(node, "missing", known.path, "is not in paddle_jax", raises)
        return None

    def _used(self, node: ast.AST, known: Known | None, positional: int = 0, keywords: Sequence[str] = ()) -> None:
        if known and known.is_stand_in:
            reason = known.value.reason.partition(" paddle_jax. ")[2] or known.value.reason
            self._report(node, "unsupported", known.path, reason, NotImplementedError)
        elif known:
            for line in self._differences.about(known, positional, keywords):
                self._report(node, "differs", known.path, line)

    # Imports

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            top = alias.name.partition(".")[0]
            module = (
                self._found(alias, self._names.module(alias.name), ModuleNotFoundError) if top in ROOTS else None
            )
            if top in ROOTS and not alias.asname:
                module = self._names.module(top)
            self._at.scope[alias.asname or top] = module

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        path, module = node.module or "", None
        if path == "__future__" and any(alias.name == "annotations" for alias in node.names):
            self._evaluates_annotations = False
        if not node.level and path.partition(".")[0] in ROOTS:
            module = self._found(node, self._names.module(path), ModuleNotFoundError)
        for alias in node.names:
            if alias.name != "*":
                known = module and self._names.attribute(module, alias.name)
                self._at.scope[alias.asname or alias.name] = self._found(alias, known, ImportError)
                continue
            self._starred.append(module)
            if module:
                self._at.scope.update(
                    {name: self._names.attribute(module, name) for name in self._names.exports(module)}
                )

    # Expressions

    def _reference(self, node: ast.expr, is_called: bool = False) -> Known | None:
        """What `node` is, without counting that as a use."""
        if isinstance(node, ast.Attribute):
            owner = self._reference(node.value)
            return self._found(node, owner and self._names.attribute(owner, node.attr, is_called))
        if not isinstance(node, ast.Name):
            return self.visit(node)
        if node.id not in self._at.scope:
            self._unbound.append((node, self._at))
        return self._found(node, self._at.scope.get(node.id))

    def _mention(self, node: ast.expr | None) -> None:
        """Types in annotations and `isinstance` must exist, but are never called."""
        if isinstance(node, ast.Name | ast.Attribute):
            self._reference(node)
        elif isinstance(node, ast.Tuple | ast.List | ast.BinOp | ast.Subscript):
            for child in ast.iter_child_nodes(node):
                self._mention(child)  # type: ignore[arg-type]
        elif node is not None:
            self.visit(node)

    def visit_Name(self, node: ast.Name | ast.Attribute) -> Known | None:
        if not isinstance(node.ctx, ast.Load):
            self._bind(node, None)
            return None
        known = self._reference(node)
        if known and known.is_stand_in:
            self._used(node, known)
        return known

    visit_Attribute = visit_Name

    def visit_Constant(self, node: ast.Constant) -> None:
        return None

    def visit_Call(self, node: ast.Call) -> Known | None:
        function = guards.last_name(node.func)
        if function in ("isinstance", "issubclass", "hasattr"):
            self._mention(ast.Tuple(node.args))
            return None
        if function in ("getattr", "setattr") and (name := guards.text_argument(node, 1)):
            return self._attribute_by_text(node, name, function == "setattr")
        path = guards.text_argument(node, 0) or ""
        if function == "import_module" and path.partition(".")[0] in ROOTS:
            return self._found(node, self._names.module(path), ModuleNotFoundError)
        callee = self._reference(node.func, is_called=True)
        for argument in (*node.args, *node.keywords):
            self.visit(argument)
        if callee is None:
            return None
        positional = sum(not isinstance(each, ast.Starred) for each in node.args)
        keywords = [each.arg for each in node.keywords if each.arg]
        self._used(node, callee, positional, keywords)
        for keyword in refused_keywords(callee, keywords):
            self._report(node, "argument", callee.path, f"takes no argument `{keyword}`", TypeError)
        return result_of(callee)

    def _attribute_by_text(self, call: ast.Call, name: str, sets: bool) -> Known | None:
        attribute = ast.copy_location(ast.Attribute(call.args[0], name), call)
        for rest in call.args[2:]:
            self.visit(rest)
        if sets:
            self._bind(attribute, None)
            return None
        with self._inside(caught=self._at.caught + (AttributeError,) * len(call.args[2:])):
            return self._reference(attribute)

    def _comprehension(self, node: Any) -> None:
        with self._inside(scope=self._at.scope.new_child()):
            for each in node.generators:
                for part in (each.iter, each.target, *each.ifs):
                    self.visit(part)
            for part in [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]:
                self.visit(part)

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _comprehension

    # Bindings

    def _bind(self, target: ast.expr, known: Known | None) -> None:
        if isinstance(target, ast.Name):
            self._at.scope[target.id] = known
        elif not isinstance(target, ast.Attribute):
            self.visit(target)
        elif owner := self._reference(target.value):
            self.added.add(f"{owner.path}.{target.attr}")

    def visit_Assign(self, node: ast.Assign) -> None:
        known = self.visit(node.value)
        for target in node.targets:
            self._bind(target, known)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self._bind(node.target, self.visit(node.value))

    def visit_FunctionDef(self, node: Any) -> None:
        for each in (
            *getattr(node, "decorator_list", ()),
            *node.args.defaults,
            *filter(None, node.args.kw_defaults),
        ):
            self.visit(each)
        if not isinstance(node, ast.Lambda):
            annotations = [
                each.annotation for each in ast.iter_child_nodes(node.args) if isinstance(each, ast.arg)
            ]
            for each in [*annotations, node.returns] if self._evaluates_annotations else ():
                self._mention(each)
            self._at.scope[node.name] = None
        self._functions.append((node, self._at))

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def _function_body(self, node: Any) -> None:
        outer = self._at.scope if isinstance(node, ast.Lambda) else self._at.closure
        parameters = [each.arg for each in ast.iter_child_nodes(node.args) if isinstance(each, ast.arg)]
        # By the time of the call, a variable from outside may hold any other object.
        objects = [name for layer in outer.maps for name, each in layer.items() if each and each.is_instance]
        scope = outer.new_child(dict.fromkeys([*objects, *parameters]))
        with self._inside(scope=scope, closure=scope, caught=()):
            self._block([node.body] if isinstance(node, ast.Lambda) else node.body)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        for each in (*node.decorator_list, *node.bases, *node.keywords):
            self.visit(each)
        with self._inside(scope=self._at.scope.new_child()):
            self._block(node.body)
        self._at.scope[node.name] = None

    def _capture(self, node: Any) -> None:
        if node.name:
            self._at.scope[node.name] = None
        self.generic_visit(node)

    visit_MatchAs = visit_MatchStar = visit_ExceptHandler = _capture

    # Control flow

    def _block(self, statements: Sequence[Any]) -> None:
        with self._inside():
            for each in statements:
                self.visit(each)
                if isinstance(each, ast.If) and guards.leaves(each.body) and self._truth(each.test):
                    self._at = self._at._replace(unreachable=True)

    def _branch(self, statements: Sequence[Any], unreachable: bool = False) -> Any:
        """Reads the statements, and returns what they bind."""
        scope = self._at.scope.new_child()
        with self._inside(scope=scope, unreachable=unreachable or self._at.unreachable):
            self._block(statements)
        return scope.maps[0]

    def _join(self, *branches: dict[str, Known | None]) -> None:
        scope = self._at.scope
        for name in {name for each in branches for name in each}:
            scope[name] = _joined([each.get(name, scope.get(name)) for each in branches])

    def _truth(self, test: ast.expr) -> bool | None:
        """The value of a test for a Paddle name or for hardware that JAX does not drive; else None."""
        match test:
            case ast.UnaryOp(op=ast.Not()):
                return None if (inner := self._truth(test.operand)) is None else not inner
            case ast.BoolOp():
                deciding, values = isinstance(test.op, ast.Or), [*map(self._truth, test.values)]
                return deciding if deciding in values else None if None in values else not deciding
            case ast.Call() if guards.last_name(test.func) == "hasattr" and (
                name := guards.text_argument(test, 1)
            ):
                reported = len(self.findings)
                owner = self._reference(test.args[0])
                del self.findings[reported:]
                known = owner and self._names.attribute(owner, name)
                return None if known is None else not known.is_missing
            case ast.Call() if guards.is_for_other_hardware(test):
                return False
        return False if guards.last_name(test) == "TYPE_CHECKING" else None

    def visit_If(self, node: Any) -> None:
        self.visit(node.test)
        truth = self._truth(node.test)
        body, otherwise = (each if isinstance(each, list) else [each] for each in (node.body, node.orelse))
        self._join(self._branch(body, truth is False), self._branch(otherwise, truth is True))

    visit_IfExp = visit_If

    def visit_BoolOp(self, node: ast.BoolOp) -> None:
        with self._inside():
            for each in node.values:
                self.visit(each)
                if self._truth(each) is isinstance(node.op, ast.Or):
                    self._at = self._at._replace(unreachable=True)

    def _loop(self, node: Any) -> None:
        self.visit(node.test if isinstance(node, ast.While) else node.iter)
        self._join(self._branch(node.body if isinstance(node, ast.While) else [node.target, *node.body]), {})
        self._join(self._branch(node.orelse), {})

    visit_For = visit_AsyncFor = visit_While = _loop

    def visit_Match(self, node: ast.Match) -> None:
        self.visit(node.subject)
        self._join(*(self._branch([each]) for each in node.cases), {})

    def visit_With(self, node: Any) -> None:
        self._block(node.items)
        with self._inside(caught=self._at.caught + guards.suppressed_by(node.items)):
            self._block(node.body)

    def visit_Try(self, node: Any) -> None:
        lookups, reported = self._lookups, len(self.findings)
        with self._inside(caught=self._at.caught + guards.caught_by(node.handlers)):
            self._block(node.body)
        failed = any(each.kind == "missing" for each in self.findings[reported:])
        # A fallback for older versions of Paddle is not needed if the first choice is here.
        succeeded = not failed and self._lookups > lookups and all(map(self._is_only_a_lookup, node.body))
        fallbacks = [self._branch([each], succeeded) for each in node.handlers]
        self._join(self._branch(node.orelse, failed), *fallbacks)
        self._block(node.finalbody)

    visit_TryStar = visit_Try

    def _is_only_a_lookup(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            paths = [getattr(statement, "module", None) or alias.name for alias in statement.names]
            return all(path.partition(".")[0] in ROOTS for path in paths)
        return isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Attribute | ast.Constant)
