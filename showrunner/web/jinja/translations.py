"""`_()` and `{% trans %}` in templates, from Django's catalogues."""

from django.utils import translation
from jinja2 import Environment
from markupsafe import Markup

from showrunner.lib.i18n import cache_by_language, translated


def install(environment: Environment) -> None:
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    # Jinja's own would look each message up in the catalogue again for every frame.
    environment.globals |= {"_": gettext, "gettext": gettext}


def gettext(message: str, /, **values: object) -> Markup:
    """A message may hold markup. Its values stay text."""
    return Markup(translated(message)) % values if values else _without_values(message)


@cache_by_language
def _without_values(message: str) -> Markup:
    return Markup(translated(message)) % {}
