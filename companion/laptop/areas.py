"""The calls that a laptop answers: those of every host, and its own."""

from companion.service import calls

AREAS = calls.AREAS | {
    "laptop": "companion.laptop.calls",
    "camera": "companion.laptop.camera_calls",
}
