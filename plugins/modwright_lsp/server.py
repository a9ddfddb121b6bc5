"""The protocol's side: when to check, and what to publish.

All work is done on one thread, in the order asked. So a result cannot overtake a newer one.
"""

from __future__ import annotations

import asyncio
from contextlib import suppress
from importlib.metadata import Distribution

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from .diagnostics import Report
from .document import path_of
from .requests import register_requests
from .session import Session
from .watching import Watcher

# Long enough for the messages that an editor sends together, such as a keystroke and its completion.
_PAUSE_SECONDS = 0.025


class Server(LanguageServer):
    def __init__(self, lang: str) -> None:
        # Given `version("modwright")`, PyInstaller would put the developer's paths into every frozen game.
        version = Distribution.from_name("modwright").version
        # Whole texts, since pygls would apply a partial change by Python's idea of a line break.
        super().__init__("modwright", version, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.session = Session(lang)
        self._published: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}
        self._told: list[str] = []
        self._timer: asyncio.TimerHandle | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._watcher = Watcher(self._on_disk_change)
        _register_notifications(self)
        register_requests(self, self.session, after_completion=self._postpone_check)

    def begin(self, params: types.InitializeParams) -> None:
        self._loop = asyncio.get_running_loop()
        options = params.initialization_options
        chosen = options.get("language") if isinstance(options, dict) else None
        self.session.lang = str(chosen or params.locale or self.session.lang)
        encoding = self.workspace.position_encoding or "utf-16"
        self.session.encoding = getattr(encoding, "value", encoding)

    def take_folders(self) -> None:
        uris = list(self.workspace.folders) or [self.workspace.root_uri or ""]
        self.session.roots = [path for path in map(path_of, uris) if path]
        self.notice_disk()

    def notice_disk(self) -> None:
        self.session.notice_disk()
        self.check_soon()

    def check_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._check)

    def shutdown(self) -> None:
        self._watcher.close()
        super().shutdown()  # type: ignore[no-untyped-call]

    def _on_disk_change(self) -> None:
        # The loop closes first when the editor leaves.
        with suppress(RuntimeError):
            assert self._loop
            self._loop.call_soon_threadsafe(self.notice_disk)

    def _postpone_check(self) -> None:
        """The editor's next question is about the first offer."""
        if self._timer:
            self.check_soon()

    def _check(self) -> None:
        self._timer = None
        report = Report(self.session)
        report.gather()
        versions = {document.uri: document.version for document in self.session.documents.values()}
        earlier = self._published
        self._published = {
            uri: (versions.get(uri), report.by_uri.get(uri, [])) for uri in (*versions, *report.by_uri)
        }
        cleared: dict[str, tuple[int | None, list[types.Diagnostic]]]
        cleared = {uri: (None, []) for uri in earlier if uri not in self._published}
        # Clearing goes first: a file that was just opened may have another spelling of its URI.
        for uri, (number, found) in (cleared | self._published).items():
            if earlier.get(uri) != (number, found):
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, number))
        for message in report.homeless:
            if message not in self._told:
                self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
        self._told = report.homeless
        self._watcher.watch(self.session.watched())


def _register_notifications(server: Server) -> None:
    session = server.session

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.begin(params)

    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        server.take_folders()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(_: types.DidChangeWorkspaceFoldersParams) -> None:
        server.take_folders()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        session.put(params.text_document.uri, params.text_document.text, params.text_document.version)
        server.check_soon()

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes[-1:]:
            session.put(params.text_document.uri, change.text, params.text_document.version)
        server.check_soon()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.close(params.text_document.uri)
        server.check_soon()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(_: types.DidSaveTextDocumentParams) -> None:
        server.notice_disk()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def files_changed(_: types.DidChangeWatchedFilesParams) -> None:
        server.notice_disk()
