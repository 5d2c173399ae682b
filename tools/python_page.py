"""Writes docs/reference/python.md from the public names' signatures and docstrings."""

import inspect
import re
from collections.abc import Iterator
from enum import EnumType
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from typing import Any

import noguess
import noguess.environment

PAGE = Path(__file__).parents[1] / "docs/reference/python.md"

_HEAD = """# Python API

`make docs` writes this page from the docstrings, which `help()` shows too. For a start, see
[Call noguess from a program](../clients.md#without-a-service)."""


def page_text() -> str:
    return "\n\n".join([_HEAD, *_module(noguess), *_module(noguess.environment)]) + "\n"


def _module(module: ModuleType) -> Iterator[str]:
    """Functions come before classes. Plain values are explained in the module's own docstring."""
    public = {name: getattr(module, name) for name in module.__all__}
    names = [
        name for wanted in (inspect.isfunction, inspect.isclass) for name in public if wanted(public[name])
    ]
    yield f"## `{module.__name__}`"
    yield from _paragraphs(module.__doc__)
    for name in names:
        yield f"### `{name}`"
        if parameters := _parameters(public[name]):
            yield f"`{name}{parameters}`"
        yield from _paragraphs(public[name].__doc__)
        if inspect.isclass(public[name]):
            yield from _class_details(public[name], names)


def _class_details(kind: type, public_names: list[str]) -> Iterator[str]:
    if bases := [f"`{base.__name__}`" for base in kind.__bases__ if base.__name__ in public_names]:
        yield f"It is a subclass of {' and '.join(bases)}."
    if issubclass(kind, noguess.NoguessError) and "code" in vars(kind):
        yield f"Its `code` is `{kind.code}`."
    for name in vars(kind):
        if name.startswith("_") or f" {name}: " in (kind.__doc__ or ""):
            continue
        member = getattr(kind, name)
        if inspect.isroutine(member) or inspect.isdatadescriptor(member):
            yield f"#### `{kind.__name__}.{name}{_parameters(member)}`"
            yield from _paragraphs(member.__doc__)


def _parameters(subject: Any) -> str:
    """Gives nothing for an enum or compiled code, and no annotations: they print by Python's version."""
    code = [subject.__init__, subject.__new__] if inspect.isclass(subject) else [subject]
    if isinstance(subject, EnumType) or not any(hasattr(each, "__code__") for each in code):
        return ""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(subject).parameters.values()
        if parameter.name != "self"
    ]
    # An enum's member prints as `<Flags.CHECK: 'check'>`.
    return re.sub(r"<([\w.]+): [^>]*>", r"\1", str(inspect.Signature(parameters)))


def _paragraphs(docstring: str | None) -> Iterator[str]:
    """Turns sections such as `Args:` into lists. An indented example is Markdown already."""
    for paragraph in inspect.cleandoc(docstring or "").split("\n\n"):
        if section := re.fullmatch(r"(\w+):\n(.*)", paragraph, re.DOTALL):
            yield f"**{section[1]}**"
            paragraph = section[2]
        text = dedent(paragraph)
        if text != paragraph and re.match(r"\w+: ", text):
            yield re.sub(r"^(\w+):", r"- `\1`:", re.sub(r"\n +", "\n  ", text), flags=re.MULTILINE)
        else:
            yield re.sub(r"\n +", "\n", text) if section else paragraph


if __name__ == "__main__":
    PAGE.write_text(page_text(), "utf-8")
