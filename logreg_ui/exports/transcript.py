"""The source of live objects, rewritten as plain functions for one run.

What is constant in the run is evaluated here and not in the script. A method becomes a function,
an attribute becomes a constant, and a branch that the run cannot take is left out.
"""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Hashable, Mapping
from types import MethodType
from typing import Any, cast

import numpy as np

from logreg_core import DataError
from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.numerics.caching import cached
from logreg_core.traits import proximal, vectorised

Definition = ast.FunctionDef | ast.ClassDef
UNKNOWN = object()
#: Decorators that a script does not need.
_MARKERS = (cached, proximal, vectorised)
PLAIN = (bool, int, float, str, tuple, list, np.generic, np.ndarray, type(None))


class Transcript:
    """Definitions for a script, each in the section that first needs it.

    `roles` gives some objects a name, which starts their functions' names, and a section of
    their own. `given` holds what the script defines for itself: None for a name that is only taken.
    `substitutes` are written in place of some functions' own source.
    """

    def __init__(
        self,
        roles: Mapping[str, object],
        given: Mapping[str, object],
        substitutes: Mapping[Any, ast.FunctionDef] = {},
    ) -> None:
        self._substitutes = substitutes
        self.imports = {"import numpy as np"}
        self._roles = {id(value): role for role, value in roles.items()}
        self._names: dict[object, str] = {
            name if value is None else id(value): name for name, value in given.items()
        }
        self._constants: list[tuple[str, str]] = []
        self._definitions: list[tuple[str, Definition]] = []

    def function(
        self, function: Any, section: str, name: str = "", bound: Mapping[str, object] = {}
    ) -> str:
        """Write out a function or method, with the `bound` arguments built in. Gives its name."""
        owner, plain = getattr(function, "__self__", None), getattr(function, "__func__", function)
        key = (plain, *map(_identity, (owner, *bound.values())))
        if key in self._names:
            return self._names[key]
        role = self._roles.get(id(owner))
        tree = self._substitutes.get(plain) or cast(ast.FunctionDef, _parse(plain))
        if owner is not None:
            bound = {tree.args.args[0].arg: owner, **bound}
            name = name or f"{role or _snake(type(owner).__name__)}_{tree.name.lstrip('_')}"
        rewriter = _Rewriter(self, plain, tree, role or section, bound)
        if target := rewriter.forwarded_to(tree):
            self._names[key] = self.function(target, rewriter.section, name)
        else:
            tree.name = self._claim(key, name or tree.name.lstrip("_"))
            self._definitions.append((rewriter.section, rewriter.visit(tree)))
        return self._names[key]

    def once(self, member: cached[Any], owner: object, section: str) -> str:
        """Write out a cached property, as a function that keeps its answer."""
        name = self.function(MethodType(member.compute, owner), section)
        self.imports.add("from functools import cache")
        tree = next(tree for _, tree in self._definitions if tree.name == name)
        tree.decorator_list = [ast.Name("cache")]
        return name

    def record(self, kind: type, section: str) -> str:
        """Write out a class. The methods that the script never names are dropped later."""
        if kind not in self._names:
            tree = cast(ast.ClassDef, _parse(kind))
            tree.name = self._claim(kind, tree.name)
            self._definitions.append((section, _Rewriter(self, kind, tree, section).visit(tree)))
        return self._names[kind]

    def constant(self, name: str, value: Any, section: str, avoid: set[str]) -> str:
        key = id(value) if isinstance(value, np.ndarray) else (name, literal(value))
        if key not in self._names:
            name = self._claim(key, name.upper(), avoid)
            self._constants.append((section, f"{name} = {literal(value)}"))
        return self._names[key]

    def section(self, section: str, script: str) -> str:
        """Its constants and definitions. `script` is the code that is written by other means."""
        constants = "\n".join(line for where, line in self._constants if where == section)
        trees = [tree for _, tree in self._definitions]
        while _drop_unused_methods(trees, script):
            pass
        code = (ast.unparse(tree) for where, tree in self._definitions if where == section)
        return "\n\n\n".join(filter(None, [constants, *code]))

    def _claim(self, key: object, name: str, avoid: set[str] | None = None) -> str:
        while name in self._names.values() or name in (avoid or ()):
            name += "_"
        self._names[key] = name
        return name


def literal(value: Any) -> str:
    if isinstance(value, np.ndarray):
        numbers = textwrap.fill(str(value.tolist()), 88, subsequent_indent="    ")
        return f"np.array({numbers})"
    text = ascii(value.item() if isinstance(value, np.generic) else value)
    return f"float({text!r})" if text in ("inf", "-inf", "nan") else text


class _Rewriter(ast.NodeTransformer):
    """Rewrites one definition, and has the transcript write out whatever that refers to."""

    def __init__(
        self,
        transcript: Transcript,
        subject: Any,
        tree: ast.AST,
        section: str,
        bound: Mapping[str, object] = {},
    ) -> None:
        self.transcript, self.section, self.bound = transcript, section, dict(bound)
        self.subject, nodes = subject, list(ast.walk(tree))
        self.locals = {node.arg for node in nodes if isinstance(node, ast.arg)} | {
            node.id for node in nodes if isinstance(node, ast.Name) and _stores(node)
        }
        if inspect.isclass(subject):
            self.outside = vars(sys.modules[subject.__module__])
        else:
            plain = inspect.unwrap(subject)
            self.outside = plain.__globals__ | dict(inspect.getclosurevars(plain).nonlocals)

    def known(self, node: ast.AST) -> Any:
        """The value of an expression, if it is the same throughout the run."""
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                outside = UNKNOWN if name in self.locals else self.outside.get(name, UNKNOWN)
                return self.bound.get(name, outside)
            case ast.Attribute(base, name) if _is_object(owner := self.known(base)):
                return getattr(owner, name, UNKNOWN)
            case ast.Subscript(base, key) if isinstance(registry := self.known(base), dict):
                return registry.get(self.known(key), UNKNOWN)
            case ast.Call(ast.Name("super"), [], []):
                return super(self.outside["__class__"], next(iter(self.bound.values())))
            case ast.Call(kind, [], []) if _is_ours(made := self.known(kind)):
                return made() if inspect.isclass(made) else UNKNOWN
            case ast.UnaryOp(ast.Not(), operand) if isinstance(flag := self.known(operand), bool):
                return not flag
        return UNKNOWN

    def forwarded_to(self, tree: ast.FunctionDef) -> Callable[..., Any] | None:
        """The method to which this one only hands on its arguments, if it does."""
        own = [arg.arg for arg in tree.args.args if arg.arg not in self.bound]
        body = tree.body[ast.get_docstring(tree) is not None :]
        match [x for x in body if not (isinstance(x, ast.If) and self._never_runs(x))]:
            case [ast.Return(ast.Call(callee, args, []))] if list(map(ast.unparse, args)) == own:
                return target if inspect.ismethod(target := self.known(callee)) else None
        return None

    def _never_runs(self, branch: ast.If) -> bool:
        return self.known(branch.test) is False and not branch.orelse

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.args.args = [arg for arg in node.args.args if arg.arg not in self.bound]
        node.returns = None
        node.decorator_list = [d for d in node.decorator_list if self.known(d) not in _MARKERS]
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:  # the field of a record
            return ast.AnnAssign(node.target, _expression("np.ndarray"), None, 1)
        return self.generic_visit(ast.Assign([node.target], node.value, lineno=node.lineno))

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        match node.targets:
            case [ast.Name(alias)] if _is_object(value := self.known(node.value)):
                self.bound[alias] = value
                return None
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        idle = isinstance(node.value, ast.Call) and self.known(node.value.func) is checkpoint
        return None if idle else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        test = self.known(node.test)
        if isinstance(node.body[0], ast.Raise) and not node.orelse:
            return []  # the run has been made, so it passed this check
        if not isinstance(test, bool):  # a number stays a parameter that the reader can turn
            return self.generic_visit(node)
        taken = ast.Module(node.body if test else node.orelse, [])
        self.generic_visit(taken)
        return taken.body

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        if isinstance(test := self.known(node.test), bool):
            return self.visit(node.body if test else node.orelse)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> Any:
        callee = self.known(node.func)
        if callee is interruptible:
            return self.visit(node.args[0])
        if not (_is_ours(callee) and inspect.isroutine(callee)):
            return self.generic_visit(node)
        named = dict(zip(inspect.signature(callee).parameters, node.args, strict=False))
        bound = {
            name: self.known(arg) for name, arg in named.items() if _is_object(self.known(arg))
        }
        node.args = [arg for arg in node.args if not _is_object(self.known(arg))]
        node.func = ast.Constant(None)  # so that only the arguments are visited
        self.generic_visit(node)
        node.func = ast.Name(self.transcript.function(callee, self.section, bound=bound))
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = self.known(node.value)
        if node.attr == "mT":  # which numpy 1 lacks
            return _expression(f"({ast.unparse(self.visit(node.value))}).swapaxes(-1, -2)")
        if not _is_object(owner):
            return self.generic_visit(node)
        if _stores(node):
            raise self._untranscribable(node)
        value, member = self.known(node), getattr(type(owner), node.attr, None)
        if isinstance(member, cached) and not isinstance(value, np.ndarray):
            return _expression(f"{self.transcript.once(member, owner, self.section)}()")
        return self._reference(node, node.attr, value)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        value = UNKNOWN if _stores(node) else self.known(node)
        return node if value is UNKNOWN else self._reference(node, node.id, value)

    def _reference(self, node: ast.expr, name: str, value: Any) -> ast.AST:
        transcript, section = self.transcript, self.section
        if isinstance(value, PLAIN):
            return ast.Name(transcript.constant(name, value, section, self.locals))
        if inspect.ismodule(value):
            alias = "" if value.__name__ == name else f" as {name}"
            transcript.imports.add(f"import {value.__name__}{alias}")
            return node
        if _is_object(value) or not callable(value):
            raise self._untranscribable(node)
        if not _is_ours(value):
            transcript.imports.add(f"from {value.__module__} import {value.__name__}")
            return ast.Name(value.__name__)
        write = transcript.record if inspect.isclass(value) else transcript.function
        return ast.Name(write(value, section))

    def _untranscribable(self, node: ast.expr) -> DataError:
        place = self.subject.__qualname__
        return DataError(
            f"A script cannot be made: {place} changes or hands on {ast.unparse(node)}."
        )


def _parse(subject: Any) -> ast.stmt:
    try:
        return ast.parse(textwrap.dedent(inspect.getsource(subject))).body[0]
    except (OSError, TypeError) as error:
        raise DataError(f"A script cannot be made: {subject.__name__} has no source.") from error


def _drop_unused_methods(trees: list[Definition], script: str) -> bool:
    used = set(re.findall(r"\.(\w+)", "\n".join([script, *map(ast.unparse, trees)])))
    unused = [
        (tree, member)
        for tree in trees
        if isinstance(tree, ast.ClassDef)
        for member in tree.body
        if isinstance(member, ast.FunctionDef) and not (member.name in used or "__" in member.name)
    ]
    for tree, member in unused:
        tree.body.remove(member)
    return bool(unused)


def _is_ours(value: Any) -> bool:
    """Whether it is code that a script cannot import."""
    package = str(getattr(value, "__module__", None) or "builtins").partition(".")[0]
    return package != "numpy" and package not in sys.stdlib_module_names


def _is_object(value: Any) -> bool:
    """Whether it is an instance of one of our classes, such as a loss or an objective."""
    return isinstance(value, super) or (_is_ours(type(value)) and not inspect.isclass(value))


def _identity(value: object) -> object:
    """Equal values share their functions."""
    return value if isinstance(value, Hashable) else id(value)


def _stores(node: ast.Name | ast.Attribute) -> bool:
    return not isinstance(node.ctx, ast.Load)


def _expression(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


def _snake(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()
