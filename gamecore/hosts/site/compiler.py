"""Compiles a module and lists its imports. It runs alone in Pyodide, whose bytecode it makes."""

import ast
import base64
import importlib.util
import json
import marshal
from collections.abc import Iterator


def imports(node: ast.AST, package: str = "", late: bool = False) -> Iterator[tuple[str, bool]]:
    """Each name that may be an imported module, and whether a function or a condition holds it."""
    if isinstance(node, ast.Import):
        yield from ((each.name, late) for each in node.names)
    elif isinstance(node, ast.ImportFrom):
        above = package.rsplit(".", node.level - 1)[0] if node.level else ""
        module = ".".join(filter(None, (above, node.module)))
        yield module, late
        yield from ((f"{module}.{each.name}", late) for each in node.names)
    elif not isinstance(node, ast.expr):
        late = late or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        late = late or (isinstance(node, ast.If) and _only_for_tools(node.test))
        for child in ast.iter_child_nodes(node):
            yield from imports(child, package, late)


def _only_for_tools(test: ast.expr) -> bool:
    names = {each.id for each in ast.walk(test) if isinstance(each, ast.Name)}
    return bool(names & {"__name__", "TYPE_CHECKING"})


def package_of(path: str) -> str:
    return path.rpartition("/")[0].replace("/", ".")


def hear(text: str, _allow: object) -> str:
    path, source, optimize = json.loads(text)
    tree = ast.parse(base64.b64decode(source), path)
    code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
    content = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)  # no date, no source
    return json.dumps([base64.b64encode(content).decode(), list(imports(tree, package_of(path)))])
