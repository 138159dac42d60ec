"""Times reopening the app, against a bare `loadPyodide()` in the same browser."""

import statistics

from app_driver import StaticHost
from phone_build.runtime import PYODIDE

from phone_bench.harness import Bench, report, start_table

ROUNDS = 7
TABLE_TARGET, VERDICT_TARGET = 0.25, 0.6
HAND = "[111m] 456m 234p 678p 45s 99s +6s"
BARE_PYODIDE = """async () => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const began = performance.now();
  await loadPyodide();
  return (performance.now() - began) / 1000;
}"""
# Both scripts count from the start of the page's navigation.
NOTE_VERDICT = """
  new MutationObserver(() => {
    if (document.querySelector(".verdict.won")) window.seconds ??= performance.now() / 1000;
  }).observe(document, { childList: true, subtree: true, attributes: true });
"""
# Taps Ben as soon as his balance shows, then Kong, and notes when the table shows the entry.
TAKE_A_KONG = """
  const taps = [[".seating button", /Ben.*\\d/s], ["dialog button", /^Kong/]];
  new MutationObserver(() => {
    if (taps.length > 0) {
      const [selector, words] = taps[0];
      const buttons = [...document.querySelectorAll(selector)];
      const button = buttons.find((each) => words.test(each.textContent));
      if (button) taps.shift();
      button?.click();
    } else if (document.querySelector(".result.unsent")) {
      window.seconds ??= performance.now() / 1000;
    }
  }).observe(document, { childList: true, subtree: true, attributes: true });
"""


def _prepare(bench: Bench) -> str:
    """Leaves a keyed hand as a draft, so that no time goes on tapping, and a table in play."""
    with bench.app("#/hand") as page:
        page.get_by_role("button", name="More").click()
        page.get_by_role("button", name="Type the hand").click()
        page.get_by_label("Tiles", exact=True).fill(HAND)
        page.get_by_role("button", name="Use this hand").click()
        page.locator(".verdict.won").wait_for()
        table = start_table(page)
        page.goto(bench.host.url + table)
        page.locator(".seating").wait_for()
    return table


def _to_a_verdict(bench: Bench) -> float:
    with bench.app("#/hand", NOTE_VERDICT) as page:
        page.locator(".verdict.won").wait_for()
        return float(page.evaluate("seconds"))


def _to_a_kong(bench: Bench, table: str) -> float:
    with bench.app(table, TAKE_A_KONG) as page:
        saved = page.locator(".result:not(.unsent)", has_text="Kong")
        saved.get_by_role("button", name="Undo").click()
        page.get_by_role("button", name="Restore").first.wait_for()
        return float(page.evaluate("seconds"))


def _bare_pyodide(bench: Bench, stock: StaticHost) -> float:
    with bench.browser() as browser:
        browser.pages[0].goto(stock.url)
        return float(browser.pages[0].evaluate(BARE_PYODIDE))


def reopening(bench: Bench) -> bool:
    table = _prepare(bench)
    with StaticHost(PYODIDE) as stock:
        rounds = [
            (_to_a_kong(bench, table), _to_a_verdict(bench), _bare_pyodide(bench, stock))
            for _ in range(ROUNDS + 1)
        ]
    # The first round only fills the browser's caches.
    kong, verdict, bare = map(statistics.median, zip(*rounds[1:], strict=True))
    print(f"A bare loadPyodide(): {bare:.2f} s")
    results = [
        report(
            f"Reopening to {goal}: {taken:.2f} s, {taken / bare:.2f} of that",
            taken <= target * bare,
        )
        for goal, taken, target in (
            ("the table's balances and a kong taken", kong, TABLE_TARGET),
            ("a keyed hand's verdict", verdict, VERDICT_TARGET),
        )
    ]
    return all(results)
