"""The taps that a win and a tie take on a laptop's page."""

from tests.web.measured_jobs import FILIPINO_JOBS, count_taps


def test_each_job_takes_its_taps_with_no_scrolling(each_language, laptop, token):
    count_taps(each_language.sit(token), FILIPINO_JOBS, lambda: laptop.balances(token))
