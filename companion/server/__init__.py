"""The Flask app: the JSON API and the page."""
