"""A laptop on a folder of the test's own, asked as a page asks it."""

import contextlib
import io
import json
import threading

from waitress.server import create_server

from companion.laptop.context import Laptop
from companion.laptop.http.app import create_app
from companion.laptop.startup.addresses import Listening
from tests.service.memory import RefusedError


def http_caller(client, laptop):
    """Like tests.service.memory.caller, through Flask."""

    def ask(call, /, *, attachment=b"", language="en", is_host=True, **request):
        sent = {"json": request}
        if attachment:
            file = (io.BytesIO(attachment), "blob")
            sent = {"data": {"request": json.dumps(request), "attachment": file}}
        headers = {"X-Host-Key": laptop.host_key} if is_host else {}
        reply = client.post(f"/api/call/{call}?language={language}", headers=headers, **sent)
        if reply.status_code != 200:
            raise RefusedError(reply.status_code, reply.json)
        return reply.json

    return ask


@contextlib.contextmanager
def opened(data):
    """A laptop, with its `client` and its `ask`."""
    with contextlib.closing(Laptop(data)) as laptop:
        laptop.client = create_app(laptop).test_client()
        laptop.ask = http_caller(laptop.client, laptop)
        yield laptop


@contextlib.contextmanager
def listening(data, allowed_hosts=(), port=0):
    """The same, also served on loopback from a thread, at `laptop.listening.port`."""
    with opened(data) as laptop:
        channels = {}
        app = create_app(laptop, allowed_hosts)
        server = create_server(app, map=channels, host="127.0.0.1", port=port)
        laptop.listening = Listening("127.0.0.1", int(server.effective_port))
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        try:
            yield laptop
        finally:
            server.task_dispatcher.shutdown()
            server.trigger.pull_trigger(lambda: server.asyncore.close_all(channels))
            thread.join()
