"""The built app's engine, called as its page calls it, and its store as the browser holds it."""

import sys
from contextlib import contextmanager

from scripts.app_driver import CHROMIUM_ARGUMENTS, StaticHost, call_engine, chromium_path
from tests.service.memory import RefusedError
from tests.support import ROOT, run

OPEN_STORE = """
  const done = (request) => new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const database = await done(indexedDB.open("mahjong-table-companion"));
  const all = database.transaction(["nights", "files", "about"], "readwrite");
  const [nights, files, about] = ["nights", "files", "about"].map((name) => all.objectStore(name));
"""
READ_STORE = f"""async () => {{ {OPEN_STORE}
  const asText = (file) => ({{ ...file, data: new TextDecoder().decode(file.data) }});
  const stored = {{ version: database.version, nights: await done(nights.getAll()),
    files: (await done(files.getAll())).map(asText) }};
  database.close();
  return stored;
}}"""
# Raising the revision is how any other tab tells the worker to read again.
REPLACE_STORE = f"""async (stored) => {{ {OPEN_STORE}
  nights.clear();
  files.clear();
  for (const night of stored.nights) nights.put(night);
  const encoder = new TextEncoder();
  for (const file of stored.files) files.put({{ ...file, data: encoder.encode(file.data) }});
  about.put((await done(about.get("revision")) ?? 0) + 1, "revision");
  await done(all);
  database.close();
}}"""


def build_app(folder, root=ROOT):
    built = run(folder, command=(sys.executable, root / "scripts" / "build_app.py"))
    assert built.returncode == 0, built.stdout + built.stderr


class Engine:
    def __init__(self, page):
        self.page = page

    def ask(self, call, /, *, attachment=b"", language="en", is_host=True, **request):
        """As tests.service.memory.caller. A phone is its own host, whatever `is_host` says."""
        reply = call_engine(self.page, call, request, attachment, language)
        if reply["status"] != 200:
            raise RefusedError(reply["status"], reply["body"])
        return reply["body"]

    def stored(self):
        return self.page.evaluate(READ_STORE)

    def store(self, stored):
        self.page.evaluate(REPLACE_STORE, stored)


@contextmanager
def running_engine(playwright, app):
    browser = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_ARGUMENTS)
    with StaticHost(app) as host, browser:
        page = browser.new_page()
        page.on("console", lambda said: print(said.text))  # Python's tracebacks
        page.goto(host.url)
        engine = Engine(page)
        engine.ask("club.defaults")  # by then, the store exists
        yield engine
