"""`{% cached name, other=value %}`: draws its body once for each language and set of values.

Most of a screen does not change with a tap. A body that uses anything but the named values does not
compile. So what it draws can neither go out of date nor hold another role's secret, whichever
screen it was first drawn for.
"""

from collections.abc import Hashable
from itertools import count
from typing import Any

from django.db.models import Model
from jinja2 import Environment, meta, nodes, pass_context
from jinja2.ext import Extension
from jinja2.parser import Parser
from jinja2.runtime import Context
from markupsafe import Markup

from showrunner.lib import i18n

MOST_DRAWINGS = 2048

_drawings: dict[Hashable, Markup] = {}
_places = count()


class Cached(Extension):
    tags = {"cached"}

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.filters |= {"_key": _key, "_find": _find, "_keep": _keep}

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        values: dict[str, nodes.Expr] = {}
        while parser.stream.current.type != "block_end":
            name, is_given = parser.stream.expect("name").value, parser.stream.skip_if("assign")
            values[name] = parser.parse_expression() if is_given else nodes.Name(name, "load")
            parser.stream.skip_if("comma")
        body = parser.parse_statements(("name:endcached",), drop_needle=True)
        if unnamed := self._reaches(body) - values.keys():
            parser.fail(f"This cached body uses {', '.join(sorted(unnamed))} unnamed.", line)
        names = [nodes.Name(name, "param") for name in values]
        return nodes.With(names, [*values.values()], _once([*values], body)).set_lineno(line)

    def _reaches(self, body: list[nodes.Node]) -> set[str]:
        """The names that `body` takes from around it. It may call the environment's functions."""
        alone = nodes.Template(body)
        alone.set_environment(self.environment)
        called = [call.node for call in alone.find_all(nodes.Call)]
        reached = meta.find_undeclared_variables(alone)
        for use in alone.find_all(nodes.Name):
            function = self.environment.globals.get(use.name)
            # These are given the whole context, as an include is.
            takes_context = hasattr(function, "jinja_pass_arg")
            if function and (takes_context or not any(use is each for each in called)):
                reached.add(use.name)
        return reached | {"include" for _ in alone.find_all((nodes.Include, nodes.Block))}


def _once(names: list[str], body: list[nodes.Node]) -> list[nodes.Node]:
    """Filters, which Jinja calls directly. A `{% call %}` would cost as much as most bodies."""
    values = nodes.Tuple([nodes.Name(name, "load") for name in names], "load")
    place = nodes.Const(next(_places))
    key, html = nodes.Name("_key", "load"), nodes.Name("_html", "load")
    return [
        nodes.Assign(nodes.Name("_key", "store"), _filter(values, "_key", place)),
        nodes.Assign(nodes.Name("_html", "store"), _filter(key, "_find")),
        nodes.If(
            nodes.Test(html, "none", [], [], None, None),
            [nodes.FilterBlock(body, _filter(None, "_keep", key))],
            [],
            [nodes.Output([html])],
        ),
    ]


def _filter(value: nodes.Expr | None, name: str, *args: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(value, name, list(args), [], None, None)


@pass_context  # or Jinja would work out a key with no values once, in whichever language came first
def _key(context: Context, values: tuple[Any, ...], place: int) -> Hashable:
    return place, i18n.language(), *[_frozen(v) if type(v) in (dict, list) else v for v in values]


def _find(key: Hashable) -> Markup | None:
    return _drawings.get(key)


def _keep(html: Markup, key: Hashable) -> Markup:
    if _holds_a_row(key):
        raise TypeError("A row equals any later state of itself. Name the fields that are drawn.")
    if len(_drawings) >= MOST_DRAWINGS:
        _drawings.clear()
    _drawings[key] = html
    return html


def _frozen(value: Any) -> Hashable:
    if isinstance(value, dict):
        return tuple([(name, _frozen(each)) for name, each in value.items()])
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _holds_a_row(value: Any) -> bool:
    return any(map(_holds_a_row, value)) if type(value) is tuple else isinstance(value, Model)
