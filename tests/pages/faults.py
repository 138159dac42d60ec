"""What makes a screen hard to use: small targets, sideways scrolling, and axe-core's findings."""

from axe_playwright_python.sync_playwright import Axe

FAULTS = """() => {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const controls = [...scope.querySelectorAll("button, a, input, select, summary")];
  const small = controls.filter((control) => {
    const { width, height } = control.getBoundingClientRect();
    return control.checkVisibility() && Math.min(width, height) < 43.5;
  }).map((control) => `too small: ${control.outerHTML.slice(0, 80)}`);
  const wide = [document.documentElement, scope].some((it) => it.scrollWidth > it.clientWidth + 1);
  return wide ? [...small, "scrolls sideways"] : small;
}"""


def faults_of(page, axe=True):
    violations = Axe().run(page).response["violations"] if axe else []
    serious = [it for it in violations if it["impact"] in ("serious", "critical")]
    return page.evaluate(FAULTS) + [f"{it['id']}: {it['nodes'][0]['html']}" for it in serious]
