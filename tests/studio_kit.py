"""Helpers for the studio's tests: a server in this process, and a client for its functions."""

import json
import threading
import urllib.error
import urllib.request

from modwright import Plugins
from modwright.cli import LoadRequest
from modwright_studio.server import Server
from modwright_studio.workspace import Workspace


def expect(target):
    """Playwright's `expect`, imported late so that tests without a browser run without the package."""
    from playwright.sync_api import expect

    return expect(target)


class Running:
    """A studio on a free port. `plugins` replaces the installed ones as the source of pages."""

    def __init__(
        self,
        mods=(),
        tables=(),
        strings=(),
        drops=None,
        names=(),
        encoding=None,
        base=True,
        plugins=None,
        port=0,
        mod_list=None,
    ):
        def texts(paths):
            return tuple(map(str, paths if isinstance(paths, list | tuple) else [paths]))

        request = LoadRequest(
            texts(mods), base if isinstance(base, bool) else str(base), mod_list=mod_list and str(mod_list)
        )
        given = {"tables": tables, "strings": strings, "drops": drops, "names": names, "encoding": encoding}
        inputs = {name: texts(value) for name, value in given.items() if value}
        self.studio = Workspace(Plugins(plugins), request, inputs).opened()
        self.server = Server(self.studio, port)
        self.origin, self.token = self.server.origin, self.server.guard.token
        self._thread = threading.Thread(target=self.server.run, daemon=True)
        self._thread.start()

    def stop(self):
        if self._thread.is_alive():
            self.server.http.shutdown()
            self._thread.join()

    def fetch(self, path, body=None, headers=None):
        """(status, headers, bytes) of a GET, or of a POST if there is a body. `headers` replace the token."""
        data = None if body is None else json.dumps(body).encode()
        headers = {
            "Content-Type": "application/json",
            **({"X-Studio-Token": self.token} if headers is None else headers),
        }
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = opener.open(urllib.request.Request(self.origin + path, data, headers))
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read()

    def call(self, function, /, status=200, **arguments):
        """Call `page/function` as a page's script would, and insist on the status."""
        found, _, body = self.fetch(f"/api/{function}", arguments)
        assert found == status, body
        return json.loads(body)

    def finish(self, job):
        """Wait for a job, and give the state in which it ended."""
        while (state := self.call("_/watch", job=job)["state"]) == "running":
            pass
        return state

    def refusal(self, function, /, **arguments):
        """The messages with which a call is refused."""
        return " ".join(d["message"] for d in self.call(function, status=422, **arguments)["diagnostics"])


def control(scope, name):
    return scope.locator(f'[name="{name}"]')


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()
