"""Which lesson step teaches each rule, read from the notebooks without running them."""

import ast
from collections.abc import Iterator
from urllib.parse import quote

from gamecore.lessons.notebook import Cell
from gamecore.lessons.shelf import PUBLISHED, Shelf
from gamecore.text import language


def _rule_lists(cell: Cell) -> Iterator[list[str]]:
    """The `rules=` of the step that a cell shows. A position's own `rules=` lies deeper."""
    try:
        body = ast.parse(cell.source).body if cell.kind == "code" else []
    except (SyntaxError, ValueError):
        return
    match body:
        case [*_, ast.Expr(ast.Call(keywords=keywords))]:
            for given in (each.value for each in keywords if each.arg == "rules"):
                constants = (node for node in ast.walk(given) if isinstance(node, ast.Constant))
                yield [str(node.value) for node in constants]


def step_links(shelf: Shelf) -> dict[str, str]:
    """By rule, the first step that leads with it, else the first that has it at all.

    Where a step uses a rule before one states it, the later heading is tagged with the rule.
    Addresses are relative to a notebook in the reader's language.
    """
    folder = f"{language()}/"
    steps = [
        (f"{quote(notebook.name.removeprefix(folder))}#{quote(section.id)}", rules, section.tags)
        for notebook in shelf.all()[0]
        if notebook.name.startswith(folder)
        and notebook.name in PUBLISHED
        and "game" in notebook.about
        for section in notebook.sections
        for cell in section.cells
        for rules in _rule_lists(cell)
    ]
    anywhere = {rule: link for link, rules, _ in reversed(steps) for rule in rules}
    leading = {rules[0]: link for link, rules, _ in reversed(steps) if rules}
    tagged = {rule: link for link, rules, tags in steps for rule in rules if rule in tags}
    return anywhere | leading | tagged
