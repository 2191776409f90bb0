from itertools import count
from random import Random

import pytest
from django.template import engines
from jinja2 import TemplateSyntaxError

from games.seats import ROLES
from showrunner import stages
from showrunner.lib import i18n
from showrunner.models import Stage
from showrunner.web.jinja import cached
from showrunner.web.sockets.frames import Frame


class Forgetful(dict):
    def __setitem__(self, key, value):
        pass


def template(source):
    return engines["jinja2"].env.from_string(source)


@pytest.mark.once
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("blind-bet", {"rounds": 1, "broadcast_cards": True}),
        ("blind-bid", {"cards": 9, "minus": True}),
        ("blind-bid", {"cards": 9, "blind_prize": True, "face_off": True, "best_of": 3}),
    ],
)
def test_caching_changes_no_frame(stage, game, options):
    def check():
        moment = stages.look(stage.id)
        for role in ROLES:
            screen = stages.screen_for(moment, role)
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(cached, "_drawings", Forgetful())
                expected = Frame(screen).regions
            assert Frame(screen).regions == expected

    random = Random(5)
    check()
    stage.set_up(game, **options)
    fuss = [("start", {}), ("privacy", {}), ("cover", {}), ("cover", {"on": False}), ("pause", {})]
    fuss += [("resume", {}), ("slate", {"name": "story"}), ("slate", {}), ("blank", {})]
    fuss += [("privacy", {"on": False}), ("rename", {"seat": "red", "name": "New"})]
    for type_, fields in fuss:
        check()
        stage.do("host", type_, **fields)
        if stage.view()["phase"] != "finished" and not stage.view()["paused"]:
            check()
            if stage.step(random)["phase"] == "finished":
                stage.do("host", "void")
                stage.do("host", "resume")
    stage.play_out()
    check()


def test_a_cached_body_is_drawn_once_for_each_value():
    numbers = count(1)
    drawn = template("{% cached n, draw=source %}{{ n }}{{ draw() }}{% endcached %}")
    found = [drawn.render(n=n, source=numbers.__next__) for n in "aba"]
    assert found == ["a1", "b2", "a1"]


@pytest.mark.parametrize(
    "body",
    [
        "{{ secret }}",
        "{% if n %}{% set secret = 1 %}{% endif %}{{ secret }}",
        "{% cached secret %}{% endcached %}",
        "{{ card }}",
        "{% include 'set/scene.html' %}",
        "{{ game_part('table') }}",
    ],
)
def test_a_cached_body_that_reaches_past_its_values_does_not_compile(body):
    with pytest.raises(TemplateSyntaxError, match="unnamed"):
        template("{% cached n %}" + body + "{% endcached %}")


def test_a_cached_body_is_drawn_for_each_language():
    drawn = template('{% cached %}{{ _("Red") }}{% endcached %}')
    with i18n.speaking("ko"):
        assert drawn.render() == "레드"
    assert drawn.render() == "Red"


@pytest.mark.parametrize("value", [Stage(id="a"), [Stage(id="a")], {"stage": Stage(id="a")}])
def test_a_row_is_no_key_for_a_cached_body(value):
    with pytest.raises(TypeError, match="A row"):
        template("{% cached value %}{% endcached %}").render(value=value)


def test_a_message_may_hold_markup_but_its_values_stay_text():
    source = '{{ _("<b>%(name)s</b>", name=name) }}{% trans %}<i>{{ name }}</i>{% endtrans %}'
    assert template(source).render(name="<&") == "<b>&lt;&amp;</b><i>&lt;&amp;</i>"
