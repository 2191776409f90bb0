import re

from django.template import engines
from markupsafe import Markup

from showrunner.lib import i18n


def template(source):
    return engines["jinja2"].env.from_string(source)


def test_what_is_cached_is_kept_apart_by_language():
    drawn = template('{{ _("Red") }} {{ card(7, "red") }} {{ hand("red", (1,), 2) }}')
    english = drawn.render()
    with i18n.speaking("ko"):
        assert not re.search("Red|, spent", drawn.render())
    assert drawn.render() == english


def test_markup_in_the_cache_is_never_given_for_the_same_text_unescaped():
    drawn = template("{{ plate('red', name) }}{{ key(name) }}{{ _('%(n)s', n=name) }}")
    assert drawn.render(name=Markup("<u>")).count("<u>") == 3
    assert "<u>" not in drawn.render(name="<u>")
    assert template("{{ _('%(n)s', n=[1]) }}").render() == "[1]"


def test_a_message_may_hold_markup_but_its_values_stay_text():
    source = '{{ _("<b>%(name)s</b>", name=name) }}{% trans %}<i>{{ name }}</i>{% endtrans %}'
    assert template(source).render(name="<&") == "<b>&lt;&amp;</b><i>&lt;&amp;</i>"
