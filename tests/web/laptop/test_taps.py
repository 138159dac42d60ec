"""The taps that a win and a tie take on a laptop's page."""

import pytest

from tests.web.measured_jobs import FILIPINO_JOBS, count_taps


@pytest.mark.parametrize("language", ["en", "fil", "zh-Hant"])
def test_each_job_takes_its_taps_with_no_scrolling(phones, language, laptop, token):
    count_taps(phones(language).sit(token), FILIPINO_JOBS, lambda: laptop.balances(token))
