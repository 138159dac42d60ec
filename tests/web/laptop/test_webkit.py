"""The main path in the engine of every iPhone."""

from tests.support import NAMES, SAMPLE
from tests.web.webkit import webkit


def test_a_table_from_its_start_to_a_photographed_win(laptop, tmp_path):
    with webkit(tmp_path) as phone:
        phone.open(f"http://127.0.0.1:{laptop.port}/")
        phone.tap("Keep score")
        for number, name in enumerate(NAMES, 1):
            phone.type(f"Player {number}", name)
        phone.tap("Next")
        phone.see("How do you play?")
        phone.tap("Next")
        phone.tap("Start playing")
        phone.tap("Lola")
        token = phone.run("return location.hash").rpartition("/")[2]

        phone.tap("Mahjong!")
        phone.tap("Ben", within="Who won?")
        phone.tap("Lola", within="Who threw it?")
        phone.tap("Ben collects $4")
        phone.see("You pay Ben $2")

        phone.tap("Mahjong!")
        phone.tap("Cora", within="Who threw it?")
        camera = phone.open_camera("Photo")
        # Another phone's entry redraws the page while the camera is open.
        laptop.post(token, {"kind": "declared", "player": 3, "what": "kong"})
        phone.see("Lola collects")
        phone.shoot(camera, SAMPLE)
        phone.see("All Chow $")
        phone.tap("Lola collects $5")
        phone.see("You collect $5")
        assert laptop.balances(token) == [250, 225, -400, -175]
