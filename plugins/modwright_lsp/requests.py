"""The protocol's requests, each handed to the module that answers it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from modwright import Refusal

from . import fixes, navigation, rename
from .completion import complete
from .diagnostics import Report
from .document import Document
from .hover import explain
from .mentions import Mention, mention_at
from .modfile import ModFile
from .session import Session
from .symbols import Symbol
from .wording import messages

_COMPLETION = types.CompletionOptions(trigger_characters=list("\"'.[:("), resolve_provider=True)
_QUICK_FIX, _FIX_ALL = types.CodeActionKind.QuickFix, types.CodeActionKind.SourceFixAll


def register_requests(server: LanguageServer, session: Session, after_completion: Callable[[], None]) -> None:
    answers = _Answers(server, session, after_completion)
    for method, options, answer in (
        (types.TEXT_DOCUMENT_COMPLETION, _COMPLETION, answers.completion),
        (types.COMPLETION_ITEM_RESOLVE, None, answers.completion_details),
        (types.TEXT_DOCUMENT_HOVER, None, answers.hover),
        (types.TEXT_DOCUMENT_DEFINITION, None, answers.definition),
        (types.TEXT_DOCUMENT_REFERENCES, None, answers.references),
        (types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, None, answers.document_symbols),
        (types.WORKSPACE_SYMBOL, None, answers.workspace_symbols),
        (types.TEXT_DOCUMENT_PREPARE_RENAME, None, answers.prepare_rename),
        (types.TEXT_DOCUMENT_RENAME, None, answers.rename),
        (types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([_QUICK_FIX, _FIX_ALL]), answers.actions),
    ):
        # pygls sets attributes on a handler, which a bound method does not allow.
        server.feature(method, options)(lambda params, answer=answer: answer(params))


class _Answers:
    def __init__(
        self, server: LanguageServer, session: Session, after_completion: Callable[[], None]
    ) -> None:
        self.server, self.session, self.after_completion = server, session, after_completion

    def completion(self, params: types.CompletionParams) -> types.CompletionList | None:
        # It goes by what was last loaded, so that it waits for no check.
        file = self.session.file(params.text_document.uri)
        offers = complete(file, file.document.offset(params.position)) if file else None
        self.after_completion()
        return offers

    def completion_details(self, item: types.CompletionItem) -> types.CompletionItem:
        uri, table, name, owner = item.data or [""] * 4
        file = self.session.file(uri)
        card = explain(file, Symbol(table, name, owner)) if file and table != "keyword" else None
        if card:
            formats = self._client("text_document.completion.completion_item.documentation_format")
            item.documentation = card.markup(types.MarkupKind.Markdown in (formats or ()))
        return item

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        file, mention = self._pointed_at(params)
        if not (file and mention):
            return None
        card = explain(file, mention.symbol, mention.spot, mention.note)
        formats = self._client("text_document.hover.content_format") or ()
        markup = card.markup(types.MarkupKind.Markdown in formats)
        return types.Hover(markup, file.document.range(*mention.span)) if card else None

    def definition(self, params: types.DefinitionParams) -> types.Location | None:
        file, mention = self._pointed_at(params)
        return navigation.definition(self.session, file, mention) if file and mention else None

    def references(self, params: types.ReferenceParams) -> list[types.Location]:
        file, mention = self._pointed_at(params)
        found = navigation.references(self.session, file, mention.symbol) if file and mention else ()
        return [
            types.Location(other.document.uri, other.document.range(*each.span))
            for other, each in found
            if params.context.include_declaration or not each.declares
        ]

    def document_symbols(self, params: types.DocumentSymbolParams) -> Any:
        uri = params.text_document.uri
        file = self.session.file(uri)
        symbols = navigation.document_symbols(file) if file else []
        if self._client("text_document.document_symbol.hierarchical_document_symbol_support"):
            return symbols
        return [
            types.SymbolInformation(
                types.Location(uri, each.range), each.name, each.kind, container_name=each.detail
            )
            for each in symbols
        ]

    def workspace_symbols(self, params: types.WorkspaceSymbolParams) -> list[types.WorkspaceSymbol]:
        self.session.refresh()
        return navigation.workspace_symbols(self.session, params.query)

    def prepare_rename(self, params: types.PrepareRenameParams) -> types.Range | None:
        file, mention = self._pointed_at(params)
        if file is None:
            return None
        with self._refusing():
            mention = rename.require_renamable(file, mention)
        # The mod's name before the colon stays.
        start = mention.token.offset(mention.first + mention.text.rfind(":") + 1)
        return file.document.range(start, mention.span[1])

    def rename(self, params: types.RenameParams) -> types.WorkspaceEdit | None:
        # An edit to a closed file must fit what is on the disk now.
        self.session.notice_disk()
        file, mention = self._pointed_at(params)
        if file is None:
            return None
        with self._refusing():
            symbol = rename.require_renamable(file, mention).symbol
            return self._edit(rename.rename(self.session, file, symbol, params.new_name))

    def actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        self.session.refresh()
        file = self.session.file(params.text_document.uri)
        if file is None:
            return []
        only = [getattr(kind, "value", kind) for kind in params.context.only or [_QUICK_FIX]]
        actions = []
        if _QUICK_FIX.value in only:
            for title, fault, text in fixes.quick_fixes(file, params.range):
                marked = [Report(self.session).translated(fault)]
                edit = self._edit({file.document: text})
                actions.append(types.CodeAction(title, _QUICK_FIX, marked, is_preferred=True, edit=edit))
        wants_all = any(_FIX_ALL.value.startswith(kind) for kind in only)
        if wants_all or (actions and fixes.count_fixable(file) > 1):
            text = fixes.fix_all(file)
            if text != file.document.text:
                title = messages.text("fix.all").render(file.lang)
                edit = self._edit({file.document: text})
                actions.append(types.CodeAction(title, _FIX_ALL if wants_all else _QUICK_FIX, edit=edit))
        return actions

    def _pointed_at(self, params: Any) -> tuple[ModFile | None, Mention | None]:
        self.session.refresh()
        file = self.session.file(params.text_document.uri)
        return file, mention_at(file, file.document.offset(params.position)) if file else None

    def _edit(self, texts: Mapping[Document, str]) -> types.WorkspaceEdit:
        edits = {document: document.edits_to(text) for document, text in texts.items()}
        if not self._client("workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={document.uri: each for document, each in edits.items()})
        # With versions, the editor refuses an edit that was made for an earlier text.
        changes = []
        for document, each in edits.items():
            target = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
            changes.append(types.TextDocumentEdit(target, each))
        return types.WorkspaceEdit(document_changes=changes)

    def _client(self, capability: str) -> Any:
        """None if the editor does not state it."""
        value: Any = self.server.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return value

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refused(refusal.render(self.session.lang)) from None


class Refused(JsonRpcException):
    """A request that cannot be met. The editor shows the reason."""

    CODE = types.LSPErrorCodes.RequestFailed.value
