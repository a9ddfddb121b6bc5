"""Saving from the studio into an archive of retail size, and into files that cannot be written."""

import os
import struct
import threading
import zlib

import numpy as np
import pytest

from drops_support import KEY, compile_files, encipher, pack_folder, path_hash, tree
from modwright.files import edit_lock
from modwright_drops import Editor

TABLE = "etc/independent_drop.etc"
FILES, FILE_BYTES = 1_000_000, 560


def edited(running):
    """The revision after one edit."""
    revision = running.call("drops/state")["revision"]
    change = {"where": {"indexes": [0]}, "change": {"cap": 9}}
    return running.call("drops/update", revision=revision, **change)["state"]["revision"]


def write_retail_archive(export, target):
    """The sample's files, then a million that are never read. The last bytes show where the data ends."""
    data, real = b"", []
    for name, content in compile_files({path: text.decode() for path, text in tree(export).items()}):
        path = name.encode()
        stored, checksum = encipher(content, path_hash(path))
        entry = struct.pack(
            f"<2I{len(path)}s3I", path_hash(path), len(path), path, len(content), checksum, len(data)
        )
        real.append((path_hash(path), entry))
        data += stored
    filler = np.zeros(FILES, [("hash", "<u4"), ("length", "<u4"), ("path", "S12"), ("size", "<u4", 3)])
    filler["hash"], filler["length"] = np.arange(FILES) * 4001, 12
    filler["path"] = np.arange(FILES).astype("S12")
    filler["size"][:, 0], filler["size"][:, 2] = FILE_BYTES, len(data) + np.arange(FILES) * FILE_BYTES
    entries = bytearray(filler.tobytes())
    for hashed, entry in sorted(real, reverse=True):
        at = int(np.searchsorted(filler["hash"], hashed)) * filler.itemsize
        entries[at:at] = entry
    entries += bytes(-len(entries) % 4)
    count = FILES + len(real)
    checksum, words = zlib.crc32(entries, count), np.frombuffer(entries, "<u4")
    with target.open("wb") as stream:
        stream.write(struct.pack("<I36s4I", 36, b"t" * 36, 7, len(entries), checksum, count))
        stream.write((((words << 6) | (words >> 26)) ^ np.uint32(KEY ^ checksum)).tobytes() + data)
        stream.seek(FILES * FILE_BYTES - 4, os.SEEK_CUR)
        stream.write(b"last")


def test_an_archive_of_retail_size_is_opened_edited_and_saved(serve, export, tmp_path):
    archive = tmp_path / "Script.pvf"
    write_retail_archive(export, archive)
    size = archive.stat().st_size
    try:
        running = serve(drops=archive)
        assert running.call("drops/records", where={"search": "bog"})["rows"][0]["source_name"] == "Bog Rat"
        assert running.call("drops/save", revision=edited(running))["result"] == ["Script.pvf.bak"]
        assert [record.cap for record in Editor(archive).records()[:2]] == [9, 2]
        with archive.open("rb") as stream:
            stream.seek(size - 4)
            assert (size > 590_000_000, stream.read()) == (True, b"last")
    finally:
        for file in tmp_path.glob("Script.pvf*"):
            file.unlink()


@pytest.mark.parametrize("kind", ["export", "archive"])
@pytest.mark.parametrize("obstacle", ["read-only", "another process"])
def test_a_refused_save_changes_nothing_and_can_be_repeated(
    serve, export, tmp_path, monkeypatch, kind, obstacle
):
    source = export if kind == "export" else pack_folder(export, tmp_path / "Script.pvf")
    file = export / TABLE if kind == "export" else source
    running, before, replace = serve(drops=source), tree(tmp_path), os.replace
    revision = edited(running)

    def replace_unless_open(old, new):
        # What Windows does while a game server has the file open.
        if os.path.realpath(new) == os.path.realpath(file):
            raise PermissionError(13, "The file is being used by another process")
        replace(old, new)

    with monkeypatch.context() as patch:
        if obstacle == "read-only":
            file.chmod(0o444)
        else:
            patch.setattr(os, "replace", replace_unless_open)
        assert obstacle in running.refusal("drops/save", revision=revision)
    assert tree(tmp_path) == before
    file.chmod(0o644)
    running.call("drops/save", revision=running.call("drops/state")["revision"])
    assert Editor(source).records()[0].cap == 9


def test_a_save_waits_for_a_command_that_holds_the_lock(serve, export):
    running, answers = serve(drops=export), []
    revision = edited(running)
    saving = threading.Thread(target=lambda: answers.append(running.refusal("drops/save", revision=revision)))
    with edit_lock(export / TABLE):
        saving.start()
        saving.join(0.5)
        assert not answers
        (export / TABLE).write_bytes((export / TABLE).read_bytes().replace(b"\t125000", b"\t7"))
    saving.join()
    assert "changed on disk" in answers[0]
    running.call("drops/save", revision=running.call("drops/state")["revision"])
    assert [(record.cap, record.rates[0]) for record in Editor(export).records()[:3:2]] == [
        (9, 200_000),
        (3, 7),
    ]
