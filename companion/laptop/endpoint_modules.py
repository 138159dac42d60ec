"""The calls that a laptop answers: those of every host, and its own."""

from companion.service import rpc

AREAS = rpc.AREAS | {
    "laptop": "companion.laptop.endpoints",
    "camera": "companion.laptop.camera.endpoints",
}
