"""The ASGI application. `showrunner serve` runs it, together with the clocks."""

import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "showrunner.settings")
django.setup(set_prefix=False)

from showrunner.web.asgi.arrivals import noting_arrivals  # noqa: E402
from showrunner.web.asgi.handler import PooledHandler  # noqa: E402
from showrunner.web.asgi.proxy import behind_proxy  # noqa: E402
from showrunner.web.asgi.reached import noting_devices  # noqa: E402
from showrunner.web.sockets.fallback import with_polled_sockets  # noqa: E402
from showrunner.web.sockets.routing import sockets  # noqa: E402
from showrunner.web.static.serving import with_static_files  # noqa: E402

pages = with_static_files(with_polled_sockets(noting_arrivals(PooledHandler())))

application = noting_devices(
    behind_proxy(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
)
