"""A phone in a player's hand: it taps only what is in view, and counts its taps."""

import json
import os
import re
import time
from functools import cache
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scripts.update_phrases import all_translations

PATIENCE_MS = 15_000
translations = cache(all_translations)

IS_IN_VIEW = """element => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const touched = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const paused = document.body.classList.contains("ignoring-taps");
  const covered = !paused && !element.contains(touched) && !touched?.contains(element);
  const frame = element.closest(".toast, .body, .mat, dialog")?.getBoundingClientRect()
    ?? { top: 0, bottom: innerHeight };
  return !covered && left >= 0 && right <= innerWidth && top >= frame.top - 1
    && bottom <= frame.bottom + 1;
}"""
MISFITS = """mayScroll => {
  const front = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const misfits = [];
  for (const element of [document.documentElement, ...front.querySelectorAll("*")]) {
    if (element.closest(".unseen, svg, input, textarea, [data-may-clip]")) continue;
    const isPage = element === document.documentElement;
    if (!isPage && getComputedStyle(element).overflowX === "visible") continue;
    const wide = element.scrollWidth - element.clientWidth;
    const tall = element.matches(".fit") ? 0 : element.scrollHeight - element.clientHeight;
    const what = `${element.tagName}.${element.className} "${element.innerText.slice(0, 40)}"`;
    if (wide > 1) misfits.push(`${what} is ${wide} px too wide`);
    if (tall > 1 && !mayScroll) misfits.push(`${what} is ${tall} px too tall`);
  }
  return misfits;
}"""
SMALL_TARGETS = """() => {
  const front = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  return [...front.querySelectorAll("button:not(.tile), input:not([hidden])")].flatMap((target) => {
    const { width, height } = target.getBoundingClientRect();
    return Math.min(width, height) < 43.5 ? [`"${target.innerText}" is ${width} by ${height}`] : [];
  });
}"""


class Phone:
    def __init__(self, page, origin, language="en", dark=False):
        self.page, self.origin, self.language, self.dark = page, origin, language, dark
        self.taps = 0
        self.faults = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._heard)
        page.on("request", self._requested)

    def _heard(self, said):
        if said.type == "error" and "Failed to load" not in said.text:
            self.faults.append(said.text)

    def _requested(self, request):
        if self.origin not in request.url and not request.url.startswith("data:"):
            self.faults.append(request.url)

    def words(self, phrase, **blanks):
        """One of the page's phrases in this phone's language. Other text stays as it is."""
        phrase = translations(self.language).get(phrase, phrase)
        return phrase.format(**blanks) if blanks else phrase

    def keep(self, **values):
        """Puts values in the phone's storage before the page first loads."""
        lines = [
            f"localStorage[{json.dumps(f'v1:{key}')}] = {json.dumps(json.dumps(value))};"
            for key, value in values.items()
        ]
        once = json.dumps(f"kept {sorted(values)}")
        self.page.add_init_script(
            f"if (location.host && !sessionStorage[{once}])"
            f" {{ sessionStorage[{once}] = 1; {''.join(lines)} }}"
        )

    def open(self, address="/"):
        self.page.goto(address if address.startswith("/") else f"/{address}")
        self.page.locator("h1").first.wait_for()
        self.taps = 0
        return self

    def sit(self, token, name="Lola", screen=""):
        """Opens a table as that player; "" is a phone for everybody."""
        self.keep(**{f"me:{token}": name})
        self.open(f"/t/{token}#/{screen}")
        expect(self.page.locator("h1")).not_to_have_text("Mahjong Table Companion")
        return self

    @property
    def front(self):
        """The topmost sheet, or else the screen."""
        return self.page.locator("#app:not(:has(dialog[open])), dialog[open]").last

    def button(self, name, /, within=None, **blanks):
        """The button or switch whose name starts with these words, in the group `within`."""
        place = self.front
        if within:
            place = place.get_by_role("group", name=self.words(within, **blanks))
        if isinstance(name, str):
            words = re.escape(self.words(name, **blanks)).replace(r"\ ", r"\s").replace("/", r"\/")
            name = re.compile(rf"^{words}(?!\w)")
        return place.get_by_role("button", name=name).or_(place.get_by_role("switch", name=name))

    def tap(self, target, within=None, scroll=False, **blanks):
        """Taps a button by its English name, or a locator. It must be in view, unless `scroll`."""
        if isinstance(target, str | re.Pattern):
            target = self.button(target, within, **blanks).first
        expect(target).to_be_enabled()
        assert scroll or self._comes_into_view(target), f"out of view: {target}"
        target.click()
        self.taps += 1

    def _comes_into_view(self, target):
        """Waits a little, since a sheet that is closing may still cover it. It never scrolls."""
        for _ in range(30):
            if target.evaluate(IS_IN_VIEW):
                return True
            self.page.wait_for_timeout(100)
        return False

    def double_tap(self, target, within=None, **blanks):
        """Two touches on one spot, the second 150 ms after the first, however busy the machine."""
        if isinstance(target, str | re.Pattern):
            target = self.button(target, within, **blanks).first
        expect(target).to_be_enabled()
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        browser = self.page.context.new_cdp_session(self.page)
        began = time.time()
        for delay in (0, 0.15):
            for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": began + delay}
                browser.send("Input.dispatchTouchEvent", touch)
            self.page.wait_for_timeout(150)
        browser.detach()

    def photo(self, target, path, **options):
        """Taps what opens the camera, and takes that photo."""
        with self.page.expect_file_chooser() as camera:
            self.tap(target, **options)
        camera.value.set_files(path)

    def type(self, label, text, **blanks):
        self.front.get_by_label(self.words(label, **blanks), exact=True).fill(text)

    def see(self, text, **blanks):
        wanted = self.words(text, **blanks) if isinstance(text, str) else text
        expect(self.front).to_contain_text(wanted)

    def see_no(self, text, **blanks):
        unwanted = self.words(text, **blanks) if isinstance(text, str) else text
        expect(self.front).not_to_contain_text(unwanted)

    def assert_fits(self, may_scroll=False):
        """Nothing is cut off sideways, and unless `may_scroll`, nothing scrolls."""
        for _ in range(30):  # a crowded screen is drawn tighter a frame after its content changes
            misfits = self.page.evaluate(MISFITS, may_scroll)
            if not misfits:
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(misfits)

    def assert_easy_to_tap(self):
        """Every target but a tile is 44 px each way."""
        small = self.page.evaluate(SMALL_TARGETS)
        assert not small, small

    def assert_accessible(self):
        found = Axe().run(self.page, options={"resultTypes": ["violations"]}).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not serious, [(each["id"], each["nodes"][0]["html"]) for each in serious]

    def shot(self, name):
        """Saves a screenshot, if the environment's SHOTS names a folder."""
        if folder := os.environ.get("SHOTS"):
            theme = "dark" if self.dark else "light"
            self.page.screenshot(path=Path(folder) / f"{name}-{self.language}-{theme}.png")

    def lose_the_laptop(self):
        self.page.context.set_offline(True)

    def find_the_laptop(self):
        self.page.context.set_offline(False)

    def enter_kong(self, name):
        self.tap(name)
        self.tap("Kong")

    def enter_win(self, winner, discarder, *ticks):
        self.tap("Mahjong!")
        self.tap(winner, within="Who won?")
        self.tap(discarder, within="Who threw it?")
        for tick in ticks:
            self.tap(tick)
        self.tap(self.main_button)

    @property
    def main_button(self):
        return self.front.locator(".as-main").last
