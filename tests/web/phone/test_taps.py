"""The taps that a win and a tie take on a phone by itself."""

from tests.support import NAMES
from tests.web.measured_jobs import FILIPINO, FILIPINO_JOBS, HONG_KONG_JOBS, count_taps

# The phone's camera app then takes the photos, and its taps are not counted.
NO_VIEWFINDER = "Object.defineProperty(navigator, 'mediaDevices', { value: undefined })"


def test_each_job_takes_its_taps_with_no_scrolling(device):
    device.switch_on().context.add_init_script(NO_VIEWFINDER)
    phone = device.install()
    filipino = phone.ask("house.change", rules="handbook", settings=FILIPINO)["rules"]
    for number, (rules, jobs) in enumerate(
        [(filipino, FILIPINO_JOBS), ("hong-kong-common", HONG_KONG_JOBS)]
    ):
        token = phone.ask("tables.start", id=str(number), players=NAMES, rules=rules)["token"]
        phone.page.evaluate("address => { location.hash = address }", f"#/t/{token}")
        phone.see("Tap a player")
        count_taps(phone, jobs, phone.balances)
