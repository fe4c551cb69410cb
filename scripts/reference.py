"""Writes docs/programmers/api.md, the list of everything public, from the code."""

import ast
import importlib
import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PAGE = Path(__file__).parent.parent / "docs/programmers/api.md"
MODULES = {
    "tabletop": "Playing from a program. [Python](python.md) has a longer example.",
    "tabletop.rules": "What a game is written against. See [writing a game](writing-a-game.md).",
    "tabletop.model": "Things on a table. Millimetres and grams; x is east, y north and z up.",
    "tabletop.kit": "Ready-made components, and checks of them against a reading.",
    "tabletop.testing": "For a game's own tests.",
    "tabletop.figures": "See [figures](../publishers/figures.md#from-python).",
    "tabletop.lab": "See [the lab](../designers/lab.md#from-python).",
    "tabletop.packing": "See [the box](../publishers/box.md#from-python).",
    "tabletop.layouts": "See [layouts](../designers/layouts.md).",
    "tabletop.prototypes": "See [prototypes](../designers/prototypes.md#from-python).",
}
ONLY = {
    "Bot": ["choose"],
    "Campaign": ["path", "open", "results", "branch"],
    "Experiment": [],
    "Layout": ["pieces", "warnings", "files"],
    "OpenedLayout": ["prototype"],
    "Packing": ["fits", "answer", "grams", "to_dict"],
    "Stock": ["name", "count", "cells", "deck", "bag", "key", "component"],
    "Results": ["to_dict"],
    "UserFile": ["at"],
    "View": ["seat", "to_move", "history", "legal_moves", "scores", "winners", "to_dict", "sample"],
}
"""The public members of classes that have others for Tabletop's own use."""
OPENING = """# API reference

This page is the whole public API: what it lists keeps working in later releases, as do the \
[commands](../command-line.md) and the [stored formats](../formats.md). Everything else is \
private, including the modules inside these packages.

Import each name from the package that heads its section. In signatures, `S` stands for your \
game's state, `A` for one of its questions, and `Card`, `Place`, `Row` and `Chosen` for your own \
types. `Struct` is msgspec's, and `Image` is Pillow's. A class also has the methods of its \
bases, which are listed only there. `scripts/reference.py` writes this page from the code, and \
the tests run its examples.
"""
ALIASES = ("Actor", "Coordinates", "Finish", "Fit", "Item", "Items", "Quaternion")
SPECIAL_METHODS = ("__init__", "__matmul__")


def definition(module: str, name: str) -> tuple[str, ast.stmt, str]:
    """The module that defines it, its statement and its docstring, found by following imports."""
    body = ast.parse(inspect.getsource(importlib.import_module(module))).body
    body += [inner for node in body if isinstance(node, ast.If) for inner in node.body]
    for node in body:
        if isinstance(node, ast.ImportFrom) and name in [alias.name for alias in node.names]:
            return definition(str(node.module), name)
    return next((module, node, words) for node, words in documented(body) if name_of(node) == name)


def documented(body: list[ast.stmt]) -> Iterator[tuple[ast.stmt, str]]:
    """Each statement that defines a name, with the docstring inside it or after it."""
    for node, following in zip(body, [*body[1:], ast.Pass()], strict=True):
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield node, ast.get_docstring(node) or ""
        elif name_of(node):
            yield node, ast.get_docstring(ast.Module([following], [])) or ""


def name_of(node: ast.stmt) -> str:
    match node:
        case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
            return name
    return getattr(node, "name", "")


def members(node: ast.ClassDef, kind: Any) -> Iterator[tuple[ast.stmt, str]]:
    """The public ones, without methods that only fill in what a public base describes."""
    for member, words in documented(node.body):
        name = name_of(member)
        is_public = not name.startswith("_") or name in SPECIAL_METHODS
        is_inherited = name != "__init__" and any(hasattr(base, name) for base in kind.__bases__)
        is_described = is_inherited and isinstance(member, ast.FunctionDef) and not words
        if is_public and name in ONLY.get(node.name, [name]) and not is_described:
            yield member, words


def signature(node: ast.stmt) -> str:
    if isinstance(node, ast.ClassDef):
        flags = [flag for flag in node.keywords if flag.arg in ("frozen", "kw_only")]
        bases = ", ".join(map(ast.unparse, node.bases + flags))
        return f"class {node.name}({bases})".removesuffix("()")
    if not isinstance(node, ast.FunctionDef):
        return ast.unparse(node)
    returns = ast.unparse(node.returns).strip("'")
    if any("property" in ast.unparse(each) for each in node.decorator_list):
        return f"{node.name}: {returns}"
    return f"def {node.name}({ast.unparse(node.args)}) -> {returns}"


def with_values(code: str, module: str) -> str:
    """Constants and type aliases that are not public are shown by what they stand for."""
    constants = vars(importlib.import_module(module))
    code = code.replace("Node | ", "")  # Tabletop's own way in, which keeps a file's lines
    code = re.sub(
        rf"\b({'|'.join(ALIASES)})\b",
        lambda m: ast.unparse(definition(module, m[1])[1].value),
        code,
    )
    return re.sub(r"(= ?)([A-Z_]{3,})\b", lambda m: m[1] + repr(constants[m[2]]), code)


def entry(package: str, name: str) -> str:
    module, node, docstring = definition(package, name)
    words, prompt, example = docstring.partition(">>> ")
    lines = [with_values(signature(node), module)]
    if isinstance(node, ast.ClassDef):
        for member, about in members(node, getattr(importlib.import_module(module), name)):
            lines.append("    " + with_values(signature(member), module))
            comment = "        # "
            lines += textwrap.wrap(
                " ".join(about.split()), 100, initial_indent=comment, subsequent_indent=comment
            )
    parts = [f"### {name}", " ".join(words.split()), "```python\n" + "\n".join(lines) + "\n```"]
    if example:
        parts.append(f"```python\n{prompt}{example}\n\n```")
    return "\n\n".join(parts)


def public_names() -> list[tuple[str, str]]:
    return [(each, name) for each in MODULES for name in importlib.import_module(each).__all__]


def page() -> str:
    parts = [OPENING.rstrip()]
    for package, about in MODULES.items():
        entries = [entry(package, name) for each, name in public_names() if each == package]
        parts += [f"## {package}", about, *entries]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
