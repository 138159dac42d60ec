"""Every route and option of version 0.1 is still there. Never take one off these lists."""

import pytest

from companion.cli import main

GETS = """
/ /t/<key> /host/<key> /sample.jpg /api/rules /api/tile-sets /api/camera /api/camera/frame.jpg
/api/tables /api/tables/<token> /api/tables/<token>/rules /api/tables/<token>/history
/api/tables/<token>/settling /api/tables/<token>/night.jsonl /api/tables/<token>/night.csv
/api/tables/<token>/invitation /api/tables/<token>/live.jpg
"""
POSTS = """
/api/check /api/tie /api/claim /api/dice /api/hand /api/sets /api/read /api/camera
/api/rules/describe /api/rules/save /api/rules/forget /api/rules/export /api/rules/import
/api/tile-sets/lesson /api/tile-sets/correction /api/tile-sets/forget
/api/tables /api/tables/import /api/tables/<token>/entries /api/tables/<token>/preview
"""
OF_A_HAND = "--json --rules --discarder --joker --dealer --round-wind"
OPTIONS = {
    "serve": "--data --host --port --camera --allow-host",
    "read": "--json --rules --data --draw --tile-set",
    "watch": "--json --rules",
    "check": f"{OF_A_HAND} --batch --winner --bunot --flowers --flag --bonus",
    "tie": f"{OF_A_HAND} --tile --flag",
    "claim": f"{OF_A_HAND} --tile",
    "rules": "--rules",
    "replay": "--json",
}


@pytest.mark.parametrize(("method", "paths"), [("GET", GETS), ("POST", POSTS)], ids=["GET", "POST"])
def test_routes(client, method, paths):
    routes = client.application.url_map.iter_rules()
    assert set(paths.split()) <= {route.rule for route in routes if method in route.methods}


@pytest.mark.parametrize("command", OPTIONS)
def test_options(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert set(OPTIONS[command].split()) <= set(capsys.readouterr().out.split())


def test_only_the_host_lists_tables_and_only_its_link_opens_one(laptop):
    client = laptop.client
    client.post("/api/tables", json={"rules": "club", "players": list("ABCD")})
    assert client.get("/api/tables", headers={"X-Host-Key": "guess"}).status_code == 403
    assert client.get("/api/tables", headers={"X-Host-Key": laptop.host_key}).json["tables"]
    for method, paths in (("GET", GETS), ("POST", POSTS)):
        for path in paths.split():
            if "<token>" in path:
                entry = {"id": "1", "events": [{"event": "draw"}]}
                answer = client.open(path.replace("<token>", "0" * 24), method=method, json=entry)
                assert answer.status_code == 404, path
