"""The endpoints that the page calls, as plain typed functions. Both hosts serve them.

A host is a laptop or a phone. Endpoints reach its storage through the interfaces in ports.py.
"""
