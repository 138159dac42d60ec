"""WebKit, the engine of every iPhone, driven by Debian's webkit2gtk-driver under Xvfb."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress

import pytest

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id
FRONT = '([...document.querySelectorAll("dialog[open]")].pop() ?? document.body)'
FIND_BUTTON = rf"""
  const [name, within] = arguments;
  if (document.body.classList.contains("ignoring-taps")) return null;
  if ({FRONT}.getAnimations().length) return null;  // a sheet is still rising
  const groups = [...{FRONT}.querySelectorAll("fieldset")];
  const place = within ? groups.find((group) => group.innerText.startsWith(within)) : {FRONT};
  const words = (button) => (button.getAttribute("aria-label") ?? button.innerText).trim();
  return [...(place?.querySelectorAll("button:enabled") ?? [])]
    .find((button) => words(button).replace(/\s+/g, " ").startsWith(name)) ?? null;
"""


class WebKit:
    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}"
        self.until(self._is_listening, "the driver to start")
        self._url += "/session/" + self._send("/session", {"capabilities": {}})["sessionId"]

    def _send(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._url + path, data, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(request, timeout=90) as answer:
                return json.load(answer)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(f"{path}: {error.read().decode()}") from None

    def _is_listening(self):
        with suppress(OSError):
            return self._send("/status")

    def until(self, find, what, seconds=30):
        deadline = time.monotonic() + seconds
        while not (found := find()):
            assert time.monotonic() < deadline, f"waited in vain for {what}"
            time.sleep(0.1)
        return found

    def run(self, script, *arguments):
        return self._send("/execute/sync", {"script": script, "args": arguments})

    def open(self, url):
        self._send("/url", {"url": url})

    def reload(self):
        self._send("/refresh", {})

    def text(self):
        return " ".join(self.run(f"return {FRONT}.innerText").split())

    def _on_screen(self, find, what, seconds):
        try:
            return self.until(find, repr(what), seconds)
        except AssertionError as error:
            raise AssertionError(f"{error}, in {self.text()!r}") from None

    def see(self, text, seconds=30):
        self._on_screen(lambda: text in self.text(), text, seconds)

    def tap(self, name, within=None, seconds=30):
        button = self._on_screen(lambda: self.run(FIND_BUTTON, name, within), name, seconds)
        self._send(f"/element/{button[ELEMENT]}/click", {})

    def type(self, label, text):
        find = """return [...document.querySelectorAll("label")]
          .find((label) => label.textContent === arguments[0])?.control ?? null"""
        field = self.until(lambda: self.run(find, label), repr(label))
        self._send(f"/element/{field[ELEMENT]}/value", {"text": text})

    def open_camera(self, name):
        """Taps what opens the file picker, which a driver cannot work, and gives its input."""
        self.run("HTMLInputElement.prototype.click = function () { window.picker = this; }")
        self.tap(name)
        return self.until(lambda: self.run("return window.picker ?? null"), "the picker")

    def shoot(self, picker, path):
        self._send(f"/element/{picker[ELEMENT]}/value", {"text": str(path)})

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self._send("/screenshot")))

    def close(self):
        self._send("", method="DELETE")


@contextmanager
def webkit(home):
    """A WebKit that keeps its files in the folder `home`."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs webkit2gtk-driver and xvfb")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environment |= {"HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    driver = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"],
        env=environment,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        browser = WebKit(port)
        yield browser
        browser.close()
    finally:
        os.killpg(driver.pid, signal.SIGTERM)  # the driver, its browser and their display
        driver.wait()
