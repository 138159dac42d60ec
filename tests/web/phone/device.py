"""A phone by itself: a browser with a disk of its own, which a test may switch off and on."""

import re
from contextlib import suppress

import psutil
from playwright.sync_api import expect

from scripts.app_driver import CHROMIUM_ARGUMENTS, chromium_path
from tests.support import NAMES
from tests.web.phone.engine import Engine
from tests.web.player import Phone

PATIENCE_MS = 60_000  # a busy machine may take this long to start Python and the models


class Tab(Phone, Engine):
    """Whatever a test sees or taps may have to wait for the engine to start."""

    def __init__(self, page, origin, language, dark):
        super().__init__(page, origin, language, dark)
        page.set_default_timeout(PATIENCE_MS)

    def see(self, text, **blanks):
        wanted = self.words(text, **blanks) if isinstance(text, str) else text
        expect(self.front).to_contain_text(wanted, timeout=PATIENCE_MS)
        self.see_no(re.compile("laptop|Wi-Fi|QR", re.IGNORECASE))

    def tap(self, target, within=None, scroll=False, **blanks):
        if isinstance(target, str | re.Pattern):
            target = self.button(target, within, **blanks).first
        expect(target).to_be_enabled(timeout=PATIENCE_MS)
        super().tap(target, scroll=scroll)

    def until(self, expression):
        """As Playwright's wait_for_function, which the page's security policy forbids."""
        return self.page.evaluate(f"""async () => {{
          for (const end = Date.now() + {PATIENCE_MS}; !({expression}); ) {{
            if (Date.now() > end) throw new Error("Waited in vain.");
            await new Promise((resolve) => setTimeout(resolve, 50));
          }}
          return {expression};
        }}""")

    def inspect(self, name, may_scroll=False):
        self.shot(f"phone-{name}")
        self.assert_fits(may_scroll)
        self.assert_accessible()

    def start_night(self):
        self.tap("Keep score")
        for number, name in enumerate(NAMES, 1):
            self.type("Player {number}", name, number=number)
        self.tap("Next")
        self.see("How do you play?")
        self.tap("Next")
        self.tap("Start playing")
        self.see("Tap a player to enter something for them.")
        return self.token

    @property
    def token(self):
        return self.page.url.partition("#/t/")[2].partition("/")[0]

    def balances(self, token=None):
        table = self.ask("tables.look", token=token or self.token)["table"]
        return [player["balance"] for player in table["players"]]

    def kong(self, name):
        """Ends when the entry is shown as done."""
        self.enter_kong(name)
        done = self.page.locator(".result:not(.unsent)")
        expect(done).to_contain_text(name, timeout=PATIENCE_MS)


class Device:
    def __init__(self, playwright, folder, host):
        self._playwright, self._folder, self.host = playwright, folder, host
        self.context = None
        self.tabs = []

    def switch_on(self, *arguments, language="en", dark=False, **options):
        self._looks = language, dark
        self.context = self._playwright.chromium.launch_persistent_context(
            self._folder,
            executable_path=chromium_path(),
            args=[*CHROMIUM_ARGUMENTS, *arguments],
            viewport={"width": 360, "height": 640},
            locale={"en": "en-US", "fil": "fil-PH"}[language],
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            has_touch=True,
            **options,
        )
        return self

    def open(self, address="", url=None):
        url = (url or self.host.url) + address
        tab = Tab(self.context.new_page(), url.split("/")[2], *self._looks)
        self.tabs.append(tab)
        tab.page.goto(url)
        return tab

    def install(self):
        tab = self.open()
        tab.see("Works with no internet")
        return tab

    def switch_off(self):
        if self.context:
            self.context.close()
        self.context = None

    def pull_the_plug(self):
        """Kills the browser and its tabs, with no chance to write anything."""
        flag = f"--user-data-dir={self._folder}"
        ours = psutil.Process().children(recursive=True)
        living = [each for each in ours if each.status() != psutil.STATUS_ZOMBIE]
        browsers = [each for each in living if flag in each.cmdline()]  # and any launching script
        with self.context.expect_event("close"):
            for browser in browsers:
                with suppress(psutil.NoSuchProcess):
                    browser.kill()
        self.context = None
