"""deploy/nginx.conf in a real nginx, with HTTPS. Each loopback address stands for one client."""

import json
import ssl
import subprocess
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from showrunner.lib import limits
from tests.support.processes import ROOT, Process, free_port, is_listening, program
from tests.support.servers import Server
from tests.support.waiting import until

pytestmark = pytest.mark.once

CSRF = "c" * 32
AROUND_THE_SITE = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    scgi_temp_path .; uwsgi_temp_path .;
    %s
}
"""


@dataclass
class Site:
    server: Server
    port: int
    plain_port: int
    trust: ssl.SSLContext

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    def ask(self, link, form=None, client="127.0.0.2", plain_port=None, **headers):
        source = {"source_address": (client, 0), "timeout": 30}
        connection = (
            HTTPConnection("127.0.0.1", plain_port, **source)
            if plain_port
            else HTTPSConnection("127.0.0.1", self.port, context=self.trust, **source)
        )
        headers = {
            "Origin": self.url,
            "Cookie": f"showrunner_csrf={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
        } | {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(connection):
            connection.request(
                "GET" if form is None else "POST", urlsplit(link).path, form, headers
            )
            return connection.getresponse()

    def socket(self, link, origin):
        address = f"{link.replace('https', 'wss', 1)}socket"
        return connect(address, ssl=self.trust, origin=origin, proxy=None)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port, plain_port = tmp_path_factory.mktemp("nginx"), free_port(), free_port()
    nginx = program("nginx", "nginx", ["/usr/sbin"])
    certificate = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=show"
        " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    openssl = [program("openssl", "OpenSSL"), *certificate.split()]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    # The socket client reads on one thread as it writes on another, which can hang under TLS 1.3.
    trust.maximum_version = ssl.TLSVersion.TLSv1_2

    with Server(folder, SHOWRUNNER_URL=f"https://127.0.0.1:{port}") as server:
        config = (ROOT / "deploy/nginx.conf").read_text("utf-8")
        for theirs, ours in {
            "/etc/letsencrypt/live/show.example.org": folder,
            "https://show.example.org": f"https://127.0.0.1:{port}",
            "listen 80": f"listen 127.0.0.1:{plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            ":8001": f":{server.port}",
            ":8002": f":{free_port()}",  # a process that has died
        }.items():
            assert theirs in config
            config = config.replace(theirs, str(ours))
        (folder / "nginx.conf").write_text(AROUND_THE_SITE % config)
        command = [nginx, "-p", folder, "-c", "nginx.conf", "-g", "error_log stderr notice;"]
        with Process([*command, "-e", "stderr"], folder / "nginx.log", r"getrlimit"):
            until(lambda: is_listening(port))
            yield Site(server, port, plain_port, trust)


@pytest.fixture
def stage(site):
    return site.server.api.stage()


def test_every_link_is_the_public_address(site, stage):
    for link in (*stage.links.values(), site.server.sign_in_link):
        assert link.startswith(f"{site.url}/")


def test_a_screen_is_live_over_https_and_only_for_our_own_pages(site, stage):
    page = site.ask(stage.links["house"])
    assert page.status == 200
    assert f"wss://127.0.0.1:{site.port}" in page.headers["Content-Security-Policy"]
    assert "max-age" in page.headers["Strict-Transport-Security"]
    with site.socket(stage.links["house"], site.url) as socket:
        version = stage.start()["version"]
        while json.loads(socket.recv(20)).get("state", {}).get("version") != version:
            pass
    with pytest.raises(InvalidStatus, match="403"):
        site.socket(stage.links["house"], "https://elsewhere.test")


def test_every_cookie_is_for_https_alone(site, stage):
    answers = site.ask(site.server.sign_in_link), site.ask(stage.links["red"], form="")
    cookies = [cookie for answer in answers for cookie in answer.headers.get_all("Set-Cookie")]
    assert {cookie.partition("=")[0].split("_")[1] for cookie in cookies} >= {
        "host",
        "csrf",
        "seat",
    }
    assert [cookie for cookie in cookies if "; Secure" not in cookie] == []


def test_a_form_from_another_site_is_refused(site, stage):
    assert site.ask(stage.links["red"], form="", Origin="https://elsewhere.test").status == 403
    assert site.ask(stage.links["red"], form="").status == 303


def test_guesses_are_limited_for_each_client_whatever_address_it_claims(site):
    def guess(client, claim):
        return site.ask("/join", "code=wrong", client, X_Forwarded_For=claim).status

    tries = range(2 * limits.GUESSES_A_MINUTE)
    assert 429 in [guess("127.0.0.3", claim=f"127.0.1.{n}, 127.0.0.1") for n in tries]
    assert guess("127.0.0.4", claim="127.0.0.3") == 404


def test_plain_http_is_sent_to_https_even_past_the_proxy(site):
    for port in (site.plain_port, site.server.port):
        answer = site.ask("/join", plain_port=port, X_Forwarded_Proto="https")
        assert (answer.status, answer.headers["Location"]) == (301, f"{site.url}/join")
    assert site.ask("/healthz", plain_port=site.server.port).status == 200


def test_the_deployment_checks_are_clean(site):
    checked = site.server.run("check", "--deploy")
    assert checked.stdout + checked.stderr == "System check identified no issues (0 silenced).\n"
