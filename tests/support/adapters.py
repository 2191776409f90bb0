"""Gives this machine other network adapters."""

import ifaddr


def plug_in(monkeypatch, *adapters):
    """Each is an address and a name, and on Windows then the maker's description."""
    found = [
        ifaddr.Adapter(names[0], names[-1], [ifaddr.IP(address, 24, names[0])])
        for address, *names in adapters
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
