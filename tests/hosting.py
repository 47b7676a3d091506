"""A plain web host on loopback: it serves folders, sets no special header, and can go wrong."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from serving import TIMEOUT_SECONDS


class FileServer(ThreadingHTTPServer):
    """`folders` maps a path such as "/a/b/" to a folder. Use it in a `with`."""

    request_queue_size = 64

    def __init__(self, folders):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.folders = folders
        self.requests = []  # each as its method and path
        self.cut_short = None  # the name of a file of which only half is sent
        self.may_send_python = threading.Event()  # clear it to hold back the large files
        self.may_send_python.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.go_away()

    def go_away(self):
        self.may_send_python.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A browser may hang up at any time."""


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        path = urlsplit(path).path
        starts = [start for start in self.server.folders if path.startswith(start)]
        if not starts:
            return "/no such file"
        start = max(starts, key=len)
        self.directory = str(self.server.folders[start])
        return super().translate_path("/" + path.removeprefix(start))

    def copyfile(self, source, output):
        data = source.read()
        if self.path.endswith(".bin"):
            self.server.may_send_python.wait(TIMEOUT_SECONDS)
        is_cut = self.path.rpartition("/")[2] == self.server.cut_short
        output.write(data[: len(data) // 2] if is_cut else data)

    def log_message(self, *_):
        self.server.requests.append((self.command, self.path))
