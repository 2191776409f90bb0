"""`{% region "ID" %}`: the inside of that element, which a frame replaces whenever it changes."""

from jinja2 import Environment, nodes, pass_context
from jinja2.ext import Extension
from jinja2.parser import Parser
from jinja2.runtime import Context
from markupsafe import Markup


class Region(Extension):
    tags = {"region"}

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.filters["region"] = _collect

    def parse(self, parser: Parser) -> nodes.Node:
        line, name = next(parser.stream).lineno, parser.parse_expression()
        body = parser.parse_statements(("name:endregion",), drop_needle=True)
        collect = nodes.Filter(None, "region", [name], [], None, None)
        return nodes.FilterBlock(body, collect).set_lineno(line)


@pass_context
def _collect(context: Context, html: Markup, name: str) -> Markup:
    if (regions := context.get("regions")) is not None:
        regions[name] = html
    return html
