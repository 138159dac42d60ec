from playwright.sync_api import expect

from companion.training import clips
from tests.live.stream import Stream
from tests.pages.conftest import HOST
from tests.pages.faults import faults_of
from tests.pages.taps import in_sheet, seat, sit_down, tap, type_hand, upload
from tests.support import ALL_CHOW, NAMES, SEVEN_PAIRS, Server, names_in, win


def enter(server, token, *events):
    for event in events:
        body = {"id": str(event), "events": [event], "another": True}
        server.call(f"/api/tables/{token}/entries", body)


def confirm(page, again=False):
    tap(page, "Confirm the win")
    if again:  # these hands come faster than real ones could
        tap(page, "Yes, another")
    expect(page.get_by_role("heading", name="Our table")).to_be_visible()


def test_a_round_to_the_jai_alai_from_two_phones(phone, server):
    lola = phone(server)
    tap(lola, "Start a table")
    for place, name in enumerate(NAMES):
        lola.locator("form input").nth(place).fill(name)
    tap(lola, "Start playing")
    tap(lola, "Lola")
    tap(lola, "Invite the others")
    link = lola.locator(".summary").inner_text()
    lola.go_back()
    ben = sit_down(phone, server, link.rpartition("/")[2], "Ben")

    for page in (lola, ben):  # both saw Cora's kong
        seat(page, "Cora").click()
    in_sheet(lola, "Kong")
    expect(seat(lola, "Cora")).to_contain_text("+$0.50")
    in_sheet(ben, "Kong")
    expect(ben.locator("dialog")).to_contain_text("Already entered by Lola")
    tap(ben, "No, it is the same")

    upload(lola, "Mahjong!")  # three taps after the shutter
    tap(lola, "Bunot", "Who threw")
    tap(lola, "Yes, exposed")
    confirm(lola)
    expect(seat(ben, "Lola")).to_contain_text("+$7.00")

    ben.context.set_offline(True)
    expect(ben.locator("#connection")).to_contain_text("Lost the laptop")
    tap(ben, "None")
    expect(ben.locator("#connection")).to_contain_text("will be sent")
    ben.context.set_offline(False)
    expect(seat(lola, "Ben")).to_contain_text("−$1.50")
    expect(ben.locator("#connection")).to_be_empty()

    tap(ben, "Mahjong, no photo")
    type_hand(ben, ALL_CHOW.replace("[123m]", "(1111m)"))
    tap(ben, "Lola", "Who won")
    ben.reload()
    tap(ben, "Bunot", "Who threw")
    tap(ben, "Add secret")
    confirm(ben, again=True)
    expect(seat(lola, "Lola").get_by_label("Markers: 4")).to_be_visible()

    tap(lola, "Mahjong, no photo")
    tap(lola, "No tiles: tick the ambitions")
    tap(lola, "All Pong")
    tap(lola, "Dado", "Who threw")
    expect(lola.locator("main")).to_contain_text("Lola takes the jai alai")
    confirm(lola, again=True)
    ben.reload()
    for page in (lola, ben):
        for name, cents in zip(NAMES, ("+$24.25", "−$7.00", "−$8.00", "−$10.25"), strict=True):
            expect(seat(page, name)).to_contain_text(cents)
        expect(page.get_by_label("Markers: 0")).to_have_count(4)

    tap(ben, "Settle up")
    tap(ben, "End the night")
    tap(ben, "Antes go back")
    expect(ben.locator(".summary")).to_contain_text("Dado pays Lola $10.00")
    with ben.expect_download() as download:
        tap(ben, "Export the night file")
    other = phone(server, "/#/start")
    upload(other, "Open a night file", download.value.path())
    tap(other, "Cora")
    expect(seat(other, "Lola")).to_contain_text("+$24.50")


def test_a_double_tap_on_undo_undoes_one_entry(phone, server):
    token = server.start_table("classic")
    enter(server, token, *({"event": "kong", "seat": seat} for seat in range(3)))
    page = sit_down(phone, server, token, "Lola")
    undo = page.get_by_role("button", name="Undo")
    undo.scroll_into_view_if_needed()
    undo.dblclick()
    expect(undo).to_contain_text("Ben: kong")
    assert server.call(f"/api/tables/{token}")["revision"] == 5


def test_the_winning_tile_and_an_empty_garden_are_asked_about(phone, server):
    page = sit_down(phone, server, server.start_table(), "Lola")
    tap(page, "None")
    tap(page, "Mahjong, no photo")
    type_hand(page, "[111m] 456m 234p 678p 456s 99s")
    tap(page, "Cora", "Who threw")
    page.locator(".ask").get_by_role("button", name="5 Sticks").click()
    tap(page, "Yes, none")
    expect(page.locator(".footer")).to_contain_text("Lola +$6.50")


def test_an_answer_that_is_lost_is_retried_and_posts_once(phone, server):
    token = server.start_table()
    page = sit_down(phone, server, token, "Lola")

    def lose_the_answer(route):
        server.call(f"/api/tables/{token}/entries", route.request.post_data_json)
        route.abort()

    page.route("**/entries", lose_the_answer, times=1)
    with page.expect_response("**/entries"):
        tap(page, "13")
    assert server.call(f"/api/tables/{token}")["revision"] == 2


def test_history_undo_correction_payment_and_a_fifth_player(phone, server):
    token = server.start_table("classic", ["<b>Lola</b>", *NAMES[1:]])
    enter(server, token, win(), {"event": "kong", "seat": 1})
    page = sit_down(phone, server, token, "Ben")
    expect(seat(page, "<b>Lola</b>")).to_contain_text("+$2.75")
    tap(page, "Undo")
    expect(seat(page, "Ben")).to_contain_text("−$1.00")
    tap(page, "History")
    page.locator(".entry", has_text="wins on").get_by_role("button").click()
    tap(page, "Correct it")
    tap(page, "Ben", "Who won")
    confirm(page)
    expect(seat(page, "Ben")).to_contain_text("+$3.00")
    seat(page, "Ben").click()
    tap(page, "Pays someone")
    tap(page, "Cora", "Who gets it")
    page.get_by_label("How much?").fill("0,50")
    tap(page, "Enter it")
    expect(seat(page, "Cora")).to_contain_text("−$0.50")
    page.goto(f"/t/{token}#/seats")
    seat(page, "Dado").click()
    page.get_by_label("Someone new").fill("Eva")
    tap(page, "Sit down")
    expect(seat(page, "Eva")).to_be_visible()
    page.goto(f"/t/{token}#/settle")
    page.locator(".rule", has_text="Dado").get_by_role("button", name="Cash out").click()
    expect(page.locator("dialog")).to_contain_text("Dado → Ben$1.00")
    tap(page, "That is paid")
    expect(page.locator(".summary")).not_to_contain_text("Dado pays")


def test_a_tied_mahjong_is_ruled_and_posted(phone, server):
    page = sit_down(phone, server, server.start_table(settle="cash"), "Lola")
    tap(page, "Tied Mahjong")
    tap(page, "Lola", "Who threw")
    tap(page, "Pick the tile")
    in_sheet(page, "6 Sticks")
    for name, hand in (("Ben", "[222m] 456m 234p 678p 45s 99s"), ("Cora", SEVEN_PAIRS)):
        tap(page, name, "Who calls")
        type_hand(page, hand, page.get_by_label(f"The hand of {name}"))
    expect(page.locator(".verdict")).to_contain_text("ambition beats priority")
    expect(page.locator("main")).to_contain_text("By turn order alone, Ben would win.")
    confirm(page)
    expect(page.locator("main")).to_contain_text("Hand over now:Lola → Cora$3.50")
    tap(page, "History")
    page.locator(".entry", has_text="Cora won").get_by_role("button").click()
    tap(page, "Correct it")
    tap(page, "Dado", "Who threw")
    confirm(page)
    expect(page.locator("main")).to_contain_text("Hand over now:Dado → Lola$1.75")


def test_a_tie_with_no_true_claim_enters_each_false_call(phone, server):
    token = server.start_table("hong-kong-common")
    page = sit_down(phone, server, token, "Lola")
    tap(page, "Tied Mahjong")
    tap(page, "Lola", "Who threw")
    tap(page, "Pick the tile")
    in_sheet(page, "6 Sticks")
    for name, hand in (("Ben", "123m 456m 234p 19s 12z"), ("Cora", "789m 678p 234s 19p 34z")):
        tap(page, name, "Who calls")
        type_hand(page, hand, page.get_by_label(f"The hand of {name}"))
    tap(page, "Enter the false calls and play on")
    expect(seat(page, "Lola")).to_contain_text("+768")
    expect(seat(page, "Cora")).to_contain_text("−768")
    assert server.call(f"/api/tables/{token}")["hand"] == 1


def test_a_club_table_shows_no_money_anywhere(phone, server):
    token = server.start_table("club")
    enter(server, token, win())
    page = sit_down(phone, server, token, "Lola")
    expect(seat(page, "Lola")).to_contain_text("Wins: 1")
    for path in ("table", "history", "settle", "sheet", "display", "house", "mahjong"):
        page.goto(f"/t/{token}#/{path}")
        page.reload()
        page.locator("main .card, main .guide").first.wait_for()
        if path == "history":
            expect(page.locator(".entry p").first).to_have_text("Lola: All Chow")
        if path == "mahjong":
            type_hand(page, ALL_CHOW)
            tap(page, "Bunot", "Who threw")
            expect(page.get_by_role("button", name="Confirm the win")).to_be_enabled()
        assert "$" not in page.locator("main").inner_text(), path


def test_the_camera_is_set_up_and_proposes(phone, tmp_path):
    with Stream() as stream:
        stream.show(clips.four_seats({0: [names_in("456m 234678p 4599s . 6s"), names_in("123m")]}))
        with Server(tmp_path, "--allow-host", HOST, "--camera", stream.url) as server:
            token = server.start_table()
            page = phone(server, f"/host/{server.host_key}", width=900)
            tap(page, "Open")
            tap(page, "Ben")
            page.get_by_text("More", exact=True).click()
            tap(page, "Set up the camera")
            picture = page.get_by_alt_text("What the camera sees")
            expect(picture).to_have_js_property("complete", True)
            size = picture.bounding_box()
            for x, y in ((0.74, 0.7), (0.002, 0.996)):
                picture.click(position={"x": x * size["width"], "y": y * size["height"]})
            page.set_viewport_size({"width": 360, "height": 740})
            assert faults_of(page) == []
            tap(page, "Use the camera at this table")
            expect(page.get_by_alt_text("The marked areas")).to_be_visible()
            tap(page, "Check it")
            expect(page.get_by_role("button", name="Lola", pressed=True)).to_be_visible()
            expect(page.locator(".verdict")).to_contain_text("Mahjong!$1.25")
            assert server.call(f"/api/tables/{token}")["revision"] == 1
