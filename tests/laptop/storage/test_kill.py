import json
import os
import random
import threading
import time
from http.client import HTTPException

from tests.support import Server, win

KILLS = int(os.environ.get("KILLS", "6"))


def test_every_acknowledged_entry_survives_many_kills_once(tmp_path):
    rng, acknowledged, unanswered, token = random.Random(1), set(), [], None

    def keep_posting(server, name, started):
        """Like a phone, it first retries what it never heard back about."""
        for number in range(1000):
            key = unanswered.pop() if unanswered else f"{name}-{number}"
            event = win(discarder=None) if number % 3 else {"event": "kong", "seat": 1}
            try:
                server.call(
                    f"/api/tables/{token}/entries", {"id": key, "events": [event], "another": True}
                )
            except (OSError, HTTPException, ValueError):
                unanswered.append(key)
                return
            acknowledged.add(key)
            started.set()

    for life in range(KILLS + 1):
        with Server(tmp_path) as server:
            token = token or server.start_table()
            rows = server.call(f"/api/tables/{token}/night.jsonl").decode().splitlines()[1:]
            keys = [json.loads(row)["id"] for row in rows]
            assert (tmp_path / "backups" / f"{token}.jsonl").read_text().splitlines()[1:] == rows
            assert len(keys) == len(set(keys))
            assert acknowledged <= set(keys) <= acknowledged | set(unanswered)
            if life < KILLS:
                started = threading.Event()
                phone = threading.Thread(target=keep_posting, args=(server, life, started))
                phone.start()
                assert started.wait(60)
                time.sleep(rng.uniform(0, 0.04))
                server.kill()
                phone.join()
    assert len(acknowledged) >= KILLS
    assert not list(tmp_path.glob("damaged-*"))
