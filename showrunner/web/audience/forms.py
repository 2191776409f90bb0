from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from showrunner.lib import network
from showrunner.models import Stage
from showrunner.stages.audience import LONGEST_WIFI_NAME, LONGEST_WIFI_PASSWORD
from showrunner.web import links

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class WifiForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Wi-Fi name"),
        max_length=LONGEST_WIFI_NAME,
        required=False,
        widget=forms.TextInput(_AS_TYPED),
    )
    password = forms.CharField(
        label=gettext_lazy("Wi-Fi password"),
        max_length=LONGEST_WIFI_PASSWORD,
        required=False,
        widget=forms.TextInput(_AS_TYPED),
    )
    address = forms.ChoiceField(
        label=gettext_lazy("This laptop's address on that Wi-Fi"), required=False
    )

    def __init__(self, sent: QueryDict | None, stage: Stage) -> None:
        initial = {name: getattr(stage, f"wifi_{name}") for name in self.base_fields}
        super().__init__(sent, initial=initial)
        addresses = links.labelled(network.named_adapters(), stage.wifi_address)
        if links.is_fixed() or not (len(addresses) > 1 or stage.wifi_address):
            del self.fields["address"]
        else:
            choices = [("", gettext("The same as for the tablets")), *addresses.items()]
            self.fields["address"].choices = choices  # type: ignore[attr-defined]
