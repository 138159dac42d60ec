import cv2
from playwright.sync_api import expect

from companion.training.clips import from_above, laid
from tests.pages.taps import in_sheet, tap, type_hand, upload
from tests.support import ALL_CHOW, SAMPLE, names_in


def verdict(page):
    return page.locator(".verdict")


def pays(page):
    return page.locator(".card", has_text="Who pays")


def in_hand(page, name):
    page.get_by_label("The hand").get_by_role("button", name=name).first.click()


def rendered(file, *rows):
    cv2.imwrite(str(file), from_above(laid([names_in(row) for row in rows]), 70, (1400, 700)))
    return file


def test_from_photo_to_payout(phone, server):
    page = phone(server)
    assert page.evaluate("isSecureContext") is False
    upload(page, "Take a photo")
    expect(verdict(page)).to_contain_text("Mahjong!$1.25")
    expect(page.locator(".photo rect")).to_have_count(20)
    tap(page, "Across", "Who threw")
    expect(pays(page)).to_contain_text("My seatgets $5.00")
    expect(pays(page)).to_contain_text("Acrosspays $2.50")
    tap(page, "No, concealed")
    expect(verdict(page)).to_contain_text("$1.50")
    page.reload()
    expect(pays(page)).to_contain_text("Acrosspays $3.00")
    expect(page.locator(".photo img")).to_be_visible()


def test_the_verdict_follows_each_tap_and_bad_input_loses_nothing(phone, server, tmp_path):
    page = phone(server)
    tap(page, "Try a sample")
    in_hand(page, "6 Sticks")
    tap(page, "Remove")
    expect(verdict(page)).to_contain_text("waiting on 3 Sticks, 6 Sticks")
    tap(page, "Add tiles")
    in_sheet(page, "9 Characters")
    tap(page, "Done")
    expect(page.locator("main")).to_contain_text("One tile off")
    in_hand(page, "9 Characters")
    in_sheet(page, "3 Sticks")
    expect(verdict(page)).to_contain_text("Mahjong!")
    cv2.imwrite(str(tmp_path / "felt.jpg"), cv2.imread(str(SAMPLE))[:90])
    for file, says in ((__file__, "not a photo"), (tmp_path / "felt.jpg", "No tiles were found")):
        upload(page, "Choose a photo", file)
        expect(page.locator("dialog")).to_contain_text(says)
        tap(page, "Close")
    type_hand(page, "123b")
    expect(page.locator("dialog")).to_contain_text("ambiguous")
    expect(page.get_by_label("Tiles", exact=True)).to_have_value("123b")
    tap(page, "Close")
    expect(verdict(page)).to_contain_text("Mahjong!$1.25")


def test_a_whole_hand_from_the_keypad_with_a_secret(phone, server):
    page = phone(server)
    tap(page, "Tap in the tiles")
    for number in "111122233344455566":
        page.locator(".keypad").get_by_role("button", name=f"{number} Balls").click()
    tap(page, "Done")
    expect(verdict(page)).to_contain_text("18 tiles: did you declare a kong?")
    in_hand(page, "1 Balls")
    in_sheet(page, "Secret")
    in_hand(page, "6 Balls")
    tap(page, "Winning tile")
    expect(page.locator("main")).to_contain_text("Full Flush")
    expect(page.get_by_role("heading", name="Secret")).to_be_visible()


def test_a_face_down_secret_is_asked_about_and_a_garden_can_be_added(phone, server, tmp_path):
    page = phone(server)
    upload(page, "Take a photo", rendered(tmp_path / "a.jpg", "456m 234678p 4599s . 6s", "####"))
    tap(page, "Pick the tile")
    in_sheet(page, "1 Characters")
    expect(verdict(page)).to_contain_text("Mahjong!$1.25")
    upload(page, "Photo of the garden", rendered(tmp_path / "b.jpg", "11234z 1f"))
    expect(page.get_by_role("button", name="Flowers: 6")).to_be_visible()


def test_a_doubtful_tile_that_decides_the_verdict_holds_back_the_money(phone, server):
    page = phone(server, f"/t/{server.start_table()}")
    reading = server.read(SAMPLE.read_bytes())
    for seen in reading["tiles"]:
        seen["doubtful"] = seen["tile"] == "5s"
    page.route("**/api/read", lambda route: route.fulfill(json=reading))
    tap(page, "Lola")
    upload(page, "Mahjong!")
    tap(page, "Bunot", "Who threw")
    tap(page, "Yes, exposed")
    expect(page.locator(".ask").first).to_contain_text(
        "Is this 5 Sticks?This tile could change the verdict."
    )
    expect(page.get_by_role("button", name="Confirm the win")).to_have_count(0)
    tap(page, "Yes")
    expect(page.get_by_role("button", name="Confirm the win")).to_be_enabled()


def test_house_rules_are_edited_exported_and_imported(phone, server, tmp_path):
    page = phone(server, "/#/house")
    page.get_by_label("Currency").select_option("₱")
    expect(page.get_by_role("button", name="A plain win")).to_contain_text("₱1.00")
    page.get_by_role("button", name="Stake").click()
    page.get_by_label("Amount").fill("20,00")
    tap(page, "Set")
    expect(page.get_by_role("button", name="A plain win")).to_contain_text("₱20.00")
    with page.expect_download() as download:
        tap(page, "Export a file")
    other = phone(server, "/#/house")
    upload(other, "Import a file", download.value.path())
    expect(other.get_by_role("button", name="A plain win")).to_contain_text("₱20.00")
    other.goto("/#/mahjong")
    type_hand(other, ALL_CHOW)
    expect(verdict(other)).to_contain_text("₱25.00")


def under(phone, server, preset, path):
    page = phone(server, "/#/house")
    with page.expect_response("**/describe"):
        page.get_by_label("Rules", exact=True).select_option(label=preset)
    expect(page.locator("option:checked").first).to_have_text(preset)
    page.wait_for_timeout(200)
    page.goto(path)
    return page


def test_jokers_are_asked_for_and_shown(phone, server):
    page = under(phone, server, "Jokers", "/#/mahjong")
    type_hand(page, "[111m] 456m 234p 678p 4s 1p 99s +6s")
    tap(page, "Pick the joker")
    in_sheet(page, "1 Balls")
    expect(page.get_by_role("img", name="Joker as 5 Sticks")).to_be_visible()


def test_hong_kong_itemises_faan_and_confirms_flowers(phone, server, tmp_path):
    page = under(phone, server, "Hong Kong", "/#/mahjong")
    upload(page, "Take a photo", rendered(tmp_path / "a.jpg", "222555p 55s 33z . 5s", "222m . 1f"))
    expect(verdict(page)).to_contain_text("5 faan")
    expect(page.locator("main")).to_contain_text("A flower's number pays here.")
    tap(page, "Right", "Who is the dealer")
    expect(pays(page)).to_contain_text("Rightpays 32 chips")


def test_the_rule_sheet_prints_on_two_sheets_at_most(phone, server):
    for preset in ("Handbook", "Hong Kong, common"):
        page = under(phone, server, preset, "/#/sheet")
        page.locator(".rule").first.wait_for()
        for paper in ("A4", "Letter"):
            assert 1 <= page.pdf(format=paper).count(b"/Type /Page\n") <= 2


def test_teaching_from_the_page(phone, server, tmp_path):
    page = phone(server, "/#/teach")
    upload(
        page, "Take a photo", rendered(tmp_path / "a.jpg", "123456789s", "123456789p", "123456789m")
    )
    expect(page.locator("main")).to_contain_text("Learnt 27 tiles.")
    tap(page, "Forget")
    tap(page, "Yes")
    expect(page.get_by_role("button", name="Forget")).to_have_count(0)


def test_the_first_load_is_under_200_kb(phone, server):
    for path, ready in (
        ("/", ".guide"),
        ("/#/sheet", ".rule"),
        (f"/t/{server.start_table()}", ".felt"),
    ):
        page = phone(server, path, locale="fil")
        page.locator(ready).first.wait_for()
        page.wait_for_timeout(500)
        sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
        assert 20_000 < sum(sizes) < 200_000
