"""Planning a night, and setting its heats up. The games supply their own fields."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from games.options import Clock
from showrunner.heats import options
from showrunner.heats.planning import NightPlan
from showrunner.heats.running import LONGEST_SLOT_MINUTES
from showrunner.heats.swiss.book import FEWEST, MOST, MOST_ROUNDS
from showrunner.lib.i18n import say
from showrunner.tournaments import seeding
from showrunner.web.forms import field_for


class NightForm(forms.Form):
    people = forms.IntegerField(label=gettext_lazy("People"), min_value=FEWEST, max_value=MOST)
    minutes = forms.IntegerField(
        label=gettext_lazy("Minutes"), min_value=1, max_value=LONGEST_SLOT_MINUTES
    )


class HeatsForm(forms.Form):
    """One of the plans that are offered, which the host may change."""

    rounds = forms.IntegerField(
        label=gettext_lazy("Rounds of heats"), min_value=1, max_value=MOST_ROUNDS
    )
    finale = forms.TypedChoiceField(
        label=gettext_lazy("Finale"),
        coerce=int,
        choices=lambda: [
            (0, gettext("No finale")),
            *((size, gettext("Top %(n)s") % {"n": size}) for size in seeding.SIZES),
        ],
    )

    def __init__(self, plan: NightPlan, prefix: str, sent: QueryDict | None) -> None:
        game = plan.game
        self.plan, chosen = plan, game.defaults | options.usual(game) | plan.options
        self.options = [
            o for o in game.options if isinstance(o, Clock) or o.name in game.tournament_options
        ]
        initial = {"rounds": plan.rounds, "finale": plan.finale}
        initial |= {f"option-{option.name}": chosen[option.name] for option in self.options}
        super().__init__(sent, prefix=prefix, initial=initial)
        for option in self.options:
            self.fields[f"option-{option.name}"] = field = field_for(option)
            field.widget.attrs.pop("placeholder", None)

    @property
    def form_name(self) -> str:
        """The game, and how this form of it differs from the usual."""
        game, chosen = self.plan.game, self.plan.options
        phrases = (
            option.phrase(chosen[option.name]) for option in game.options if option.name in chosen
        )
        return " · ".join(map(say, (game.title, *phrases)))

    def clean(self) -> None:
        for option in self.options:
            if (
                isinstance(option, Clock)
                and self.cleaned_data.get(f"option-{option.name}", 0) is None
            ):
                self.add_error(
                    f"option-{option.name}",
                    gettext("Heats need every clock, so that nobody can hold a round up."),
                )

    def body(self) -> dict[str, Any]:
        """As the API takes it."""
        given = self.cleaned_data
        chosen = {option.name: given[f"option-{option.name}"] for option in self.options}
        return {
            "game": self.plan.game.name,
            "rounds": given["rounds"],
            "finale": given["finale"],
            "options": self.plan.options | chosen,
        }
