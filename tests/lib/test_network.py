import subprocess
from types import SimpleNamespace

import pytest

from showrunner.lib import network
from showrunner.lib.network import Kind
from tests.support.adapters import plug_in

MAC_PORTS = """
Hardware Port: USB 10/100/1000 LAN
Device: en7
Ethernet Address: 00:00:5e:00:53:01

Hardware Port: Wi-Fi
Device: en0
Ethernet Address: 00:00:5e:00:53:02
"""


@pytest.mark.parametrize(
    ("kind", "adapter"),
    [
        (Kind.WIFI, ("10.0.0.5", "Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz")),
        (Kind.WIFI, ("10.0.0.5", "wlp3s0")),
        (Kind.CABLE, ("10.0.0.5", "이더넷", "Realtek PCIe GbE Family Controller")),
        (Kind.CABLE, ("10.0.0.5", "Ethernet 2", "Fortune USB Adapter")),
        (Kind.CABLE, ("10.0.0.5", "enp0s31f6")),
        (Kind.OTHER, ("10.0.0.5", "en0")),
        (Kind.OTHER, ("10.0.0.5", "br0")),
        (Kind.HOTSPOT, ("192.168.137.1", "LAN* 2", "Microsoft Wi-Fi Direct Virtual Adapter #2")),
        (Kind.HOTSPOT, ("192.168.2.1", "bridge100")),
        (Kind.VIRTUAL, ("192.168.64.1", "bridge100")),
        (Kind.VIRTUAL, ("192.168.105.1", "bridge101")),
        (Kind.VIRTUAL, ("172.20.0.1", "vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter")),
        (Kind.VIRTUAL, ("192.168.56.1", "Ethernet 3", "VirtualBox Host-Only Ethernet Adapter")),
        (Kind.VIRTUAL, ("172.17.0.1", "docker0")),
        (Kind.VPN, ("100.64.0.2", "utun4")),
        (Kind.VPN, ("10.8.0.2", "wg0")),
        (Kind.VPN, ("10.8.0.2", "Ethernet 4", "TAP-Windows Adapter V9")),
        (Kind.VPN, ("10.8.0.2", "Ethernet 5", "PANGP Virtual Ethernet Adapter")),
    ],
)
def test_an_adapter_is_known_by_its_names(monkeypatch, kind, adapter):
    plug_in(monkeypatch, adapter)
    assert network.adapters() == [network.Adapter(*adapter[:2], kind)]


def test_a_real_network_comes_before_a_hotspot_and_both_before_a_virtual_machine(monkeypatch):
    useless = ("127.0.0.1", "lo0"), ("169.254.1.1", "en5"), ("0.0.0.0", "en6")
    bridges = ("192.168.1.1", "bridge100"), ("192.168.2.1", "bridge101")
    plug_in(monkeypatch, *useless, *bridges, ("10.0.0.5", "en0"), ("192.168.8.5", "en7"))
    assert network.addresses() == ["192.168.8.5", "10.0.0.5", "192.168.2.1", "192.168.1.1"]


def test_a_mac_is_asked_what_it_calls_its_adapters(monkeypatch):
    plug_in(monkeypatch, ("10.0.0.5", "en0"), ("10.0.1.5", "en7"))
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(subprocess, "check_output", lambda *args, **kwargs: MAC_PORTS)
    named = [(each.name, each.kind) for each in network.named_adapters()]
    assert named == [("Wi-Fi", Kind.WIFI), ("USB 10/100/1000 LAN", Kind.CABLE)]
