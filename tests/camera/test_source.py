"""Opening a webcam as other systems and older OpenCVs do. The webcam is a stand-in."""

import threading
from types import SimpleNamespace

import cv2
import pytest

from companion.camera import source


@pytest.fixture
def opened_on(monkeypatch):
    """The threads on which a webcam that gives no picture was opened."""
    threads = []

    class Refused:
        def __init__(self, number):
            threads.append(threading.current_thread())

        def set(self, *_):
            return False

        def read(self):
            return False, None

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Refused)
    return threads


def first_trouble():
    stop, told = threading.Event(), []
    list(source.frames("0", lambda trouble: (told.append(trouble), stop.set()), stop))
    return str(told[0])


@pytest.mark.parametrize(
    ("system", "says", "on_main_thread"),
    [
        ("darwin", "System Settings > Privacy & Security > Camera", True),
        ("win32", "Settings > Privacy & security > Camera", False),
        ("linux", "Check its cable", False),
    ],
)
def test_a_refused_camera_names_the_permission(
    opened_on, monkeypatch, system, says, on_main_thread
):
    monkeypatch.setattr(source, "sys", SimpleNamespace(platform=system))
    trouble = first_trouble()
    assert says in trouble
    assert ("cable" in trouble) == (system == "linux")
    assert (opened_on[0] is threading.current_thread()) == on_main_thread


def test_an_opencv_with_no_logging_module(opened_on, monkeypatch):
    levels = []
    monkeypatch.delattr(cv2.utils, "logging", raising=False)
    monkeypatch.setattr(cv2, "setLogLevel", levels.append, raising=False)
    assert "camera" in first_trouble()
    assert levels[0] == 0
