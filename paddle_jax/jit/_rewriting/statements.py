"""Turns branches and loops into calls that take their blocks as functions."""

import ast
import itertools
from typing import Any

from .jumps import RUNTIME, parsed, without_jumps
from .names import PREFIX, Liveness, bound, in_scope, read

# Builtins that look at their caller's frame, which a block moved into a function would change.
_FRAME_READERS = frozenset({"locals", "vars", "eval", "exec", "dir"})
_LASTING = (ast.Raise, ast.Assert, ast.Delete, ast.Try, ast.Import, ast.ImportFrom)
MUTATORS = frozenset({
    "append", "appendleft", "discard", "extend", "insert", "pop", "popitem", "popleft", "remove", "setdefault",
    "update", "write",
})  # fmt: skip


def can_rewrite(function: ast.AST) -> bool:
    for node in in_scope(ast.iter_child_nodes(function)):
        if isinstance(node, ast.Yield | ast.YieldFrom | ast.Await | ast.TryStar):
            return False
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in _FRAME_READERS:
            return False
        if isinstance(node, ast.Try) and any(
            isinstance(each, ast.Return | ast.Break | ast.Continue) for each in in_scope(node.finalbody)
        ):
            return False
    return True


def _called_name(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _has_python_effects(body: list[ast.stmt], outer_names: set[str]) -> bool:
    """Whether the block visibly does something that must happen once per run of it, and only then."""
    for node in in_scope(body):
        if isinstance(node, _LASTING) or _called_name(node) in MUTATORS | {"next", "input"}:
            return True
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr != "stop_gradient":
            return True
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            name = _called_name(node.value)
            if not name.endswith("_") and name not in ("assign", "increment", "set_value"):
                return True
    return not outer_names.isdisjoint(bound(body))


def _lambda(body: ast.expr) -> ast.expr:
    function = parsed("lambda: None", body).value
    function.body = body
    return function  # type: ignore[no-any-return]


class Rewriter(ast.NodeTransformer):
    """Rewrites one function. The functions nested in it are rewritten if and when they are called."""

    def __init__(self, function: ast.FunctionDef, first_argument: str | None) -> None:
        self._first_argument = first_argument
        self._numbers = itertools.count()
        declarations = [node for node in in_scope(function.body) if isinstance(node, ast.Global | ast.Nonlocal)]
        self._globals = {name for node in declarations if isinstance(node, ast.Global) for name in node.names}
        self._outer = {name for node in declarations for name in node.names}
        body = without_jumps(function)
        self._needed = Liveness(body, set()).needed
        # Binding each name once out here lets the blocks declare it nonlocal.
        names = sorted(bound(body) - self._outer)
        setup = [parsed(ast.unparse(node), node) for node in declarations]
        if self._outer & bound(body):
            setup.append(parsed(f"{RUNTIME}.changes_python()", body[0]))
        function.body = [*setup, parsed(f"if False: {' = '.join(names)} = None", body[0]), *self._block(body)]

    def _block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        return self.generic_visit(ast.Module(body, [])).body  # type: ignore[attr-defined, no-any-return]

    def _function(self, body: list[ast.stmt], at: ast.AST, parameter: str = "") -> Any:
        function = parsed(f"def {PREFIX}block_{next(self._numbers)}({parameter}): pass", at)
        names = bound(body)
        for keyword, declared in (("global", names & self._globals), ("nonlocal", names - self._globals)):
            if declared:
                function.body.append(parsed(f"{keyword} {', '.join(sorted(declared))}", at))
        function.body += self._block(body)
        return function

    def _variables(self, node: Any, blocks: list[ast.stmt]) -> str:
        """Source for the `Variables` of a statement: its lambdas are there for their closure cells."""
        assigned = bound(blocks) - self._globals
        stores = [each for each in in_scope(blocks) if isinstance(each, ast.Subscript)]
        targets = [each.value for each in stores if isinstance(each.ctx, ast.Store)]
        simple = all(isinstance(each, ast.Name | ast.Attribute) for each in targets)
        pure = simple and not _has_python_effects(blocks, self._outer)
        written = [ast.unparse(each) for each in targets if pure and assigned.isdisjoint(read([each]))]
        groups = (sorted(assigned & self._needed[node]), sorted(assigned), written)
        live, every, indexed = (f"lambda: [{', '.join(names)}]" for names in groups)
        return f"{RUNTIME}.Cells({live}, {every}, {indexed}, {pure})"

    def _call(self, name: str, first: ast.expr, rest: str, at: ast.AST) -> Any:
        statement = parsed(f"{RUNTIME}.{name}({rest})", at)
        statement.value.args.insert(0, first)
        return statement

    def visit_If(self, node: ast.If) -> Any:
        variables = self._variables(node, node.body + node.orelse)
        yes, no = self._function(node.body, node), self._function(node.orelse, node)
        return [yes, no, self._call("if_", self.visit(node.test), f"{yes.name}, {no.name}, {variables}", node)]

    def visit_While(self, node: ast.While) -> Any:
        variables = self._variables(node, [ast.Expr(node.test), *node.body])
        test = self._function([ast.copy_location(ast.Expr(node.test), node)], node)
        test.body[-1] = ast.copy_location(ast.Return(test.body[-1].value), node)
        body = self._function(node.body, node)
        return [test, body, parsed(f"{RUNTIME}.while_({test.name}, {body.name}, {variables})", node)]

    def visit_For(self, node: ast.For) -> Any:
        take = parsed(f"_ = {PREFIX}item", node)
        take.targets = [node.target]
        variables = self._variables(node, [take, *node.body])
        body = self._function([take, *node.body], node, f"{PREFIX}item")
        going = "".join(f", lambda: {ast.unparse(test)}" for test in getattr(node, "stops", ()))
        items = self.visit(node.iter)
        if isinstance(items, ast.Call) and getattr(node.iter, "is_range", False):
            items.args.insert(0, items.func)
            items.func = parsed(f"{RUNTIME}.range_", node).value
        return [body, self._call("for_", items, f"{body.name}, {variables}{going}", node)]

    def _lazy(self, name: str, node: ast.expr, first: ast.expr, *others: ast.expr) -> Any:
        pure = not any(_called_name(each) in MUTATORS | {"next", "print"} for each in in_scope(others))
        call = self._call(name, self.visit(first), f"pure={pure}", node).value
        call.args += [_lambda(self.visit(each)) for each in others]
        return call

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        if bound([node]):
            return self.generic_visit(node)
        return self._lazy("choose", node, node.test, node.body, node.orelse)

    def visit_BoolOp(self, node: ast.BoolOp) -> Any:
        if bound([node]):
            return self.generic_visit(node)
        first, *others = node.values
        rest = others[0] if len(others) == 1 else ast.copy_location(ast.BoolOp(node.op, others), others[0])
        return self._lazy("and_" if isinstance(node.op, ast.And) else "or_", node, first, rest)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        if not isinstance(node.op, ast.Not):
            return self.generic_visit(node)
        return self._call("not_", self.visit(node.operand), "", node).value

    def visit_Compare(self, node: ast.Compare) -> Any:
        operands = [node.left, *node.comparators]
        kind = type(node.ops[0]).__name__
        if len(operands) == 2 and kind in ("Eq", "NotEq", "In", "NotIn"):
            call = self._call("compare", ast.copy_location(ast.Constant(kind), node), "", node).value
            call.args += map(self.visit, operands)
            return call
        if len(operands) == 2 or not all(isinstance(each, ast.Name | ast.Constant) for each in operands[1:-1]):
            return self.generic_visit(node)
        links = [ast.Compare(left, [op], [right]) for left, op, right in zip(operands, node.ops, operands[1:])]
        return self.visit(
            ast.copy_location(ast.BoolOp(ast.And(), [ast.copy_location(x, node) for x in links]), node)
        )

    def visit_Call(self, node: Any) -> Any:
        name = getattr(node.func, "id", None)
        if name == "super" and not node.args and self._first_argument:
            return parsed(f"super(__class__, {self._first_argument})", node).value
        node.is_range = name == "range" and not node.keywords
        self.generic_visit(node)
        if getattr(getattr(node.func, "value", None), "id", None) != RUNTIME:
            node.func = self._call("convert", node.func, "", node).value
        return node

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> Any:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            node.value = self._call("written", node.value, "", node).value
        elif isinstance(node, ast.Subscript):
            node.value = self._call("subscripted", node.value, "", node).value
        return self.visit_Name(node)

    def visit_Name(self, node: ast.expr) -> Any:
        return self._call("handed_on", node, "", node).value if hasattr(node, "is_handed_on") else node

    def visit_Assert(self, node: ast.Assert) -> Any:
        node.test = self._call("asserted", self.visit(node.test), "", node).value
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        """A nonlocal name cannot be annotated."""
        plain = ast.Pass() if node.value is None else ast.Assign([node.target], node.value)
        return self.generic_visit(ast.copy_location(plain, node))

    def visit_Global(self, node: ast.AST) -> Any:
        return ast.copy_location(ast.Pass(), node)

    def visit_FunctionDef(self, node: ast.AST) -> Any:
        return node

    visit_Nonlocal, visit_Subscript = visit_Global, visit_Attribute
    visit_AsyncFunctionDef = visit_ClassDef = visit_Lambda = visit_FunctionDef
