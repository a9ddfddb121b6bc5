"""Turning what server functions return, or raise, into responses."""

from __future__ import annotations

import dataclasses
import io
import json
import logging
import math
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

from flask import Response, send_file
from pydantic import BaseModel
from werkzeug.exceptions import HTTPException

from modwright import Diagnostic, Finding, LoadError, Refusal, Text
from modwright.files import diagnose

from .api import Download
from .wording import messages

_LARGEST_EXACT = 2**53


def reply(result: object, lang: str, status: int = 200) -> Response:
    if not isinstance(result, Download):
        return Response(json.dumps(plain(result, lang)), status, mimetype="application/json")
    data = result.data
    if isinstance(data, str):
        # Excel reads a CSV file as UTF-8 only after a byte order mark.
        data = data.encode("utf-8-sig" if result.media_type == "text/csv" else "utf-8")
    return send_file(io.BytesIO(data), result.media_type, as_attachment=True, download_name=result.filename)


def plain(value: Any, lang: str) -> Any:
    """JSON data. A number that JavaScript cannot hold becomes text."""
    match value:
        case None | bool() | str():
            return value
        case int():
            return value if abs(value) <= _LARGEST_EXACT else str(value)
        case float():
            return value if math.isfinite(value) else str(value)
        case Mapping():
            return {str(key): plain(item, lang) for key, item in value.items()}
        case Text():
            return value.render(lang)
        case Finding():
            return plain(diagnose([value], lang)[0], lang)
        case Diagnostic():
            return value.to_json() | {"source_line": value.source_line, "notes": plain(value.notes, lang)}
        case BaseModel():
            return plain(value.model_dump(mode="json", by_alias=True), lang)
        case Enum():
            return plain(value.value, lang)
        case Iterable() if not isinstance(value, bytes):
            return [plain(item, lang) for item in value]
    if dataclasses.is_dataclass(value):
        return {part.name: plain(getattr(value, part.name), lang) for part in dataclasses.fields(value)}
    return str(value)


def explain(error: Exception, lang: str) -> tuple[int, list[Diagnostic]]:
    """The status and the diagnostics that a failure is shown with."""
    match error:
        case LoadError():
            return 422, list(error.diagnostics)
        case Refusal():
            return 422, error.diagnostics(lang)
        case OSError():
            cause = f"{error.filename or ''}: {error.strerror or error}".lstrip(": ")
            return 422, Refusal(cause).diagnostics(lang)
        case HTTPException():
            given: object = error.description
            known = messages.text("not_found") if error.code == 404 else error.name
            return error.code or 400, Refusal(given if isinstance(given, Text) else known).diagnostics(lang)
    logging.getLogger(__package__).debug("A page's function failed.", exc_info=error)
    return 500, Refusal(messages.text("crashed", cause=f"{type(error).__name__}: {error}")).diagnostics(lang)
