"""An editor for tests: pytest-lsp's client on a real `modwright lsp`, called without `await`."""

import asyncio
import re
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

from kit import tidy

CURSOR = "‸"
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    def __init__(self, like="visual-studio-code", encodings=None, root=None, **params):
        self.texts, self.uris, self.version = {}, {}, 0
        self.published = []
        self._loop = asyncio.new_event_loop()
        config = ClientServerConfig([sys.executable, "-m", "modwright", "lsp"])
        self.client = self._loop.run_until_complete(config.start())
        features = self.client.protocol.fm.features
        features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = lambda params: self.published.append(params)
        capabilities = client_capabilities(like) if like else types.ClientCapabilities()
        capabilities.general = types.GeneralClientCapabilities(position_encodings=encodings)
        start = types.InitializeParams(capabilities, root_uri=root and root.as_uri(), **params)
        self.server = self.run(self.client.initialize_session, start).capabilities

    def run(self, call, *args):
        async def calling():
            result = call(*args)
            return await asyncio.wait_for(result, 60) if result else None

        return self._loop.run_until_complete(calling())

    def quit(self):
        self.run(self.client.shutdown_session)
        self.run(self.client.stop)
        self._loop.close()

    def type(self, path, text=None, uri=None):
        """Open a file or replace its text, without saving. Returns the place of the cursor mark, if any."""
        marked = path.read_bytes().decode() if text is None else text
        before, _, after = marked.partition(CURSOR)
        is_open = path in self.texts
        self.texts[path], self.version = before + after, self.version + 1
        uri = self.uris.setdefault(path, uri or path.as_uri())
        if is_open:
            change = types.TextDocumentContentChangeWholeDocument(before + after)
            document = types.VersionedTextDocumentIdentifier(self.version, uri)
            self.run(
                self.client.text_document_did_change, types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "toml", self.version, before + after)
            self.run(self.client.text_document_did_open, types.DidOpenTextDocumentParams(item))
        codec, width = _CODECS[self.server.position_encoding]
        column = len(before.rpartition("\n")[2].encode(codec, "surrogatepass")) // width
        position = types.Position(before.count("\n"), column)
        return {"text_document": types.TextDocumentIdentifier(uri), "position": position}

    def point(self, path, marked):
        """Put the cursor where `marked` first stands in the file."""
        text = self.text(path)
        assert marked.replace(CURSOR, "") in text
        return self.type(path, text.replace(marked.replace(CURSOR, ""), marked, 1))

    def text(self, path):
        return self.texts[path] if path in self.texts else path.read_bytes().decode("utf-8-sig")

    def close(self, *paths):
        for path in paths or list(self.texts):
            del self.texts[path]
            document = types.TextDocumentIdentifier(self.uris.pop(path))
            self.run(self.client.text_document_did_close, types.DidCloseTextDocumentParams(document))

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.published[-3:]
            self.run(asyncio.sleep, 0.005)

    def shown(self, path):
        """The diagnostics that the editor shows in a file now."""
        latest = {each.uri: each.diagnostics for each in self.published}
        return [found for uri, each in latest.items() if Path(to_fs_path(uri)) == path for found in each]

    def diagnostics(self, path):
        """Those of a file, once the last edit has been checked."""
        self.wait_until(lambda: any(each.version == self.version for each in self.published[::-1]))
        # One check's results are sent together, so any answer comes after them all.
        self.symbols_in(next(iter(self.texts)))
        return self.shown(path)

    def codes(self, path):
        return [found.code for found in self.diagnostics(path)]

    def completion(self, at):
        return self.run(self.client.text_document_completion_async, types.CompletionParams(**at))

    def offers(self, path, text):
        at = self.type(path, tidy(text))
        self.diagnostics(path)
        return [item.label for item in self.completion(at).items]

    def accept(self, path, text, label):
        """The text after choosing one offer."""
        (item,) = [each for each in self.completion(self.type(path, text)).items if each.label == label]
        return self.edited(path, [item.text_edit])

    def hover(self, at):
        found = self.run(self.client.text_document_hover_async, types.HoverParams(**at))
        return found and found.contents.value

    def definition(self, at):
        found = self.run(self.client.text_document_definition_async, types.DefinitionParams(**at))
        return found and self.described(found)

    def references(self, at, with_declaration=True):
        params = types.ReferenceParams(types.ReferenceContext(with_declaration), **at)
        return sorted(map(self.described, self.run(self.client.text_document_references_async, params)))

    def symbols_in(self, path):
        params = types.DocumentSymbolParams(types.TextDocumentIdentifier(self.uris[path]))
        return self.run(self.client.text_document_document_symbol_async, params)

    def rename(self, at, name):
        edit = self.run(self.client.text_document_rename_async, types.RenameParams(new_name=name, **at))
        return self.applied(edit)

    def actions(self, path, line, only=None):
        here = types.Range(types.Position(line, 0), types.Position(line, 0))
        document = types.TextDocumentIdentifier(self.uris[path])
        params = types.CodeActionParams(document, here, types.CodeActionContext([], only))
        return self.run(self.client.text_document_code_action_async, params)

    def applied(self, edit):
        """The new text of each file."""
        by_uri = edit.changes or {each.text_document.uri: each.edits for each in edit.document_changes or ()}
        return {
            Path(to_fs_path(uri)): self.edited(Path(to_fs_path(uri)), edits) for uri, edits in by_uri.items()
        }

    def edited(self, path, edits):
        text = self.text(path)
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = self._offset(text, edit.range.start), self._offset(text, edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        return text

    def marked(self, path, span):
        text = self.text(path)
        return text[self._offset(text, span.start) : self._offset(text, span.end)]

    def described(self, location):
        """As `folder/file:line text`."""
        path = Path(to_fs_path(location.uri))
        where = f"{path.parent.name}/{path.name}:{location.range.start.line + 1}"
        return f"{where} {self.marked(path, location.range)}"

    def _offset(self, text, position):
        lines = re.split(r"(?<=\n)", text)
        codec, width = _CODECS[self.server.position_encoding]
        start = lines[position.line].encode(codec)[: position.character * width].decode(codec)
        return sum(map(len, lines[: position.line])) + len(start)
