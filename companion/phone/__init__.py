"""The host for a phone by itself: the service's ports, in a browser worker under Pyodide.

Each port wraps an object of web/src/phone/workers/. The protocols here describe those objects.
"""
