"""A zip that fails while it is being sent reaches the browser as a failed download."""

import re
import sys
from http.client import IncompleteRead

import pytest

from tests.support.servers import Server
from tests.support.sockets import Visitor

WITH_NO_END_TO_A_ZIP = """
import sys, zipfile
from showrunner import cli
zipfile.ZipFile.__exit__ = lambda *_: 1 / 0
sys.exit(cli.main())
"""


@pytest.mark.once
def test_its_first_pieces_come_and_then_the_connection_is_cut(tmp_path):
    with Server(tmp_path, (sys.executable, "-c", WITH_NO_END_TO_A_ZIP)) as server:
        host, evening = Visitor(), f"{server.url}/results/evenings/1"
        host.open(server.sign_in_link)
        page = host.open(f"{server.url}/results/close/")
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        host.open(f"{evening}/close", {"csrfmiddlewaretoken": token})
        with pytest.raises(IncompleteRead) as cut:
            host.open(f"{evening}/zip")
        assert cut.value.partial.startswith(b"PK")
        assert "Download the zip" in host.open(f"{evening}/")
