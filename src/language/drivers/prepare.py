"""Compiles a Python solution once: prepare.py SOURCE OUTPUT.

OUTPUT gets the code, the standard modules that it imports, the names that it uses without importing
them, as LeetCode allows, and whether its objects must be collected when it ends. The driver then
has nothing left to do but fork.
"""

from __future__ import annotations

import ast
import builtins
import marshal
import re
import sys
import traceback

# In order of precedence.
SITE_MODULES = ["typing", "string", "math", "itertools", "functools", "heapq", "bisect", "copy"]
SITE_MODULES += ["collections", "operator", "random"]
# Only these modules' own names are supplied.
WHOLE_MODULES = ["re", "sys", "json", "datetime"]
MAY_WRITE_WHEN_COLLECTED = re.compile(r"open|__del__|\b_?io\b|\bcodecs\b|\bfinally\b|\bweakref\b")
ACT_ON_IMPORT = {"this", "antigravity", "turtle", "tkinter", "idlelib", "readline", "__main__"}


def imported_modules(tree: ast.Module) -> list[str]:
    names: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    standard = set(getattr(sys, "stdlib_module_names", ())) - ACT_ON_IMPORT
    return [name for name in names if name.split(".")[0] in standard]


def unimported_names(tree: ast.Module) -> dict[str, str]:
    """Maps each name that the file may have left unimported to the module that has it."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - set(dir(builtins))
    found = {}
    # Later modules win: collections has the real Counter, and typing only an alias.
    for module in SITE_MODULES:
        exported = dir(__import__(module))
        found.update({name: module for name in used if name in exported and name[0] != "_"})
    modules = used & {*SITE_MODULES, *WHOLE_MODULES}
    found.update({name: name for name in modules if name not in found})
    return found


def main(source: str, output: str) -> None:
    with open(source, encoding="utf-8") as file:
        text = file.read()
    try:
        code = compile(text, source, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    tree = ast.parse(text)
    finalises = bool(MAY_WRITE_WHEN_COLLECTED.search(text))
    with open(output, "wb") as prepared:
        marshal.dump((code, imported_modules(tree), unimported_names(tree), finalises), prepared)


if __name__ == "__main__":
    main(*sys.argv[1:])
