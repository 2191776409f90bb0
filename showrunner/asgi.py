"""The ASGI application. `showrunner serve` runs it, together with the clocks."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "showrunner.settings")
django_application = get_wsgi_application()

from showrunner.web.asgi.arrivals import noting_arrivals  # noqa: E402
from showrunner.web.asgi.pool import pooled  # noqa: E402
from showrunner.web.asgi.proxy import behind_proxy  # noqa: E402
from showrunner.web.downloads import streaming_downloads  # noqa: E402
from showrunner.web.sockets.routing import sockets  # noqa: E402
from showrunner.web.static.serving import with_static_files  # noqa: E402

pages = with_static_files(noting_arrivals(streaming_downloads(pooled(django_application))))

application = behind_proxy(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
