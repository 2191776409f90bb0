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
    # Only text and whole numbers are sure to be hashable, and to read the same every time.
    is_plain = all(isinstance(value, str | int) for value in values.values())
    return (_cached if is_plain else _format)(message, **values)


def _format(message: str, /, **values: object) -> Markup:
    return Markup(translated(message)) % values


_cached = cache_by_language(_format)
