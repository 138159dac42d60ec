"""The Flask app: the page, the route for calls, and the checks on each request."""
