"""A host that keeps everything in memory, and a caller that talks to it as a page does."""

import json

from companion.coroutines import run_sync
from companion.service.context import ServiceContext
from companion.service.rpc import answer


class MemoryNights:
    def __init__(self):
        self.stored = {}

    def append(self, token, first, lines):
        night = self.stored.setdefault(token, [])
        assert first == len(night) + 1
        night.extend(lines)

    def lines(self, token):
        return list(self.stored.get(token, ()))

    def first_lines(self):
        return {token: lines[0] for token, lines in reversed(self.stored.items())}


class MemoryFiles:
    def __init__(self):
        self.stored = {}

    def names(self, folder):
        return [path for path in reversed(self.stored) if path.rpartition("/")[0] == folder]

    def read(self, path):
        return self.stored.get(path)

    def write(self, path, data):
        self.stored.pop(path, None)
        self.stored[path] = data

    def remove(self, path):
        self.stored.pop(path, None)


class RefusedError(Exception):
    def __init__(self, status, answer):
        super().__init__(answer["error"])
        self.status, self.id = status, answer["id"]


def memory_host():
    return ServiceContext(MemoryNights(), MemoryFiles())


def caller(host):
    """ask("tables.start", players=[...]) gives the answer's JSON, or raises RefusedError."""

    def ask(call, /, *, attachment=b"", language="en", is_host=True, **request):
        body = json.dumps(request).encode()
        reply = run_sync(
            answer(host, call, body, attachment=attachment, language=language, is_host=is_host)
        )
        if reply.status != 200:
            raise RefusedError(reply.status, json.loads(reply.body))
        return json.loads(reply.body)

    return ask
