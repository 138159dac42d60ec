"""An MJPEG camera on loopback that can drop and return."""

import contextlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from companion.laptop.imaging.draw_outlines import encoded


def eventually(probe):
    """Waits for a truthy answer. The limit only ends a hang; it is not a measure of speed."""
    for _ in range(900):
        if answer := probe():
            return answer
        time.sleep(0.1)
    raise AssertionError("it never happened")


class Stream:
    def __init__(self):
        self.jpeg = None
        stream = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200 if stream.jpeg else 503)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with contextlib.suppress(OSError):
                    while jpeg := stream.jpeg:
                        head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
                        self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")
                        time.sleep(0.1)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/video"

    def show(self, image):
        self.jpeg = None if image is None else encoded(image, quality=92)

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.show(None)
        self.server.shutdown()
        self.server.server_close()
