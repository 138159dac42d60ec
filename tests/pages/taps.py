"""What a player does on a page."""

from tests.support import SAMPLE


def tap(page, name, within=None):
    where = page.get_by_role("group", name=within) if within else page
    button = where.get_by_role("button", name=name, exact=True)
    link = where.get_by_role("link", name=name, exact=True)
    in_sheet = page.locator("dialog[open]").last.get_by_role("button", name=name, exact=True)
    button.or_(link).first.wait_for()
    (in_sheet if not within and in_sheet.count() else button.or_(link)).first.click()


def in_sheet(page, name):
    page.locator("dialog[open]").last.get_by_role("button", name=name).first.click()


def seat(page, name):
    return page.locator(".seat", has_text=name)


def upload(page, label, file=SAMPLE):
    page.get_by_label(label, exact=True).first.set_input_files(file)


def type_hand(page, hand, where=None):
    (where or page).get_by_role("button", name="Type the hand").click()
    page.get_by_label("Tiles", exact=True).fill(hand)
    tap(page, "Use this hand")


def sit_down(phone, server, token, name, **options):
    page = phone(server, f"/t/{token}", **options)
    tap(page, name)
    return page
