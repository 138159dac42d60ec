"""The steps of scripts/build_app.py."""
