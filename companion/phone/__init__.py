"""The host for a phone by itself: the service's ports, in a browser worker under Pyodide.

Each port wraps an object of web/src/platforms/phone/workers/, which a protocol here describes.
"""
