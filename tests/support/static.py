"""Asks for a static file or an upload, which Django's test client would never reach."""

from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator

from showrunner.web.static.serving import with_static_files

LEFT_TO_DJANGO = b"a view"


async def views(scope, receive, send):
    await send({"type": "http.response.start", "status": 404, "headers": []})
    await send({"type": "http.response.body", "body": LEFT_TO_DJANGO})


@async_to_sync
async def get(path, method="GET", **headers):
    sent = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    answer = await HttpCommunicator(
        with_static_files(views), method, path, b"", sent
    ).get_response()
    return answer["body"], {name.decode(): value.decode() for name, value in answer["headers"]}
