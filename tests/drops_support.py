"""Small drop files for tests, and an archive packer and reader that share no code with the plugin's."""

import re
import shutil
import struct
import zlib
from pathlib import Path

from modwright import Refusal
from modwright_drops import Kill

KEY = 0x81A79011
DIRECT = "0 1 10 100 200 300 400 500 1 1 1 1 1 0 0 -1 0"
INLINE = "0 2 0 100 200 300 400 500 1 1 1 1 1 0 0 -1 1"
SHARED = "0 3 0 100 200 300 400 500 1 1 1 1 1 0 0 -1 2"


def table_text(*lines, after=""):
    return "\n".join(["#PVF_File", "[independent drop]", *lines, "[/independent drop]", after])


def write(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def write_table(root, *lines, after=""):
    return (
        write(root, {"etc/independent_drop.etc": table_text(*lines, after=after)})
        / "etc/independent_drop.etc"
    )


def writable_copy(source, target):
    if source.is_dir():
        return write(target, tree(source))
    target.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copyfile(source, target))


def tree(root):
    return {
        path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()
    }


def refusal_of(action):
    """The diagnostics of an action that must be refused. Both languages must be able to word them."""
    try:
        action()
    except Refusal as refusal:
        assert refusal.render("zh-CN") != refusal.render("en")
        return refusal.diagnostics()
    raise AssertionError("it was not refused")


def record_odds(editor, index, party=1, **reading):
    record = editor.records()[index]
    kill = Kill(record.source_id, source_type=["monster", "apc"][record.source_type], party=party)
    return editor.table(**reading).odds(kill, rule=record.id)


def path_hash(path):
    value = 5381
    for byte in path:
        value = (value * 33 + byte) % 2**32
    return value * 33 % 2**32


def encipher(plain, start, key=KEY):
    plain += bytes(-len(plain) % 4)
    checksum = zlib.crc32(plain, start)
    words = [((w << 6 | w >> 26) % 2**32) ^ key ^ checksum for (w,) in struct.iter_unpack("<I", plain)]
    return struct.pack(f"<{len(words)}I", *words), checksum


def decipher(stored, checksum, start):
    words = [w ^ KEY ^ checksum for (w,) in struct.iter_unpack("<I", stored)]
    plain = struct.pack(f"<{len(words)}I", *((w >> 6 | w << 26) % 2**32 for w in words))
    assert zlib.crc32(plain, start) == checksum
    return plain


def pack(files, trailer=b"", key=KEY, share_equal=False):
    """An archive of (path, content) pairs."""
    entries, data, placed = b"", b"", {}
    for name, content in sorted(files, key=lambda file: path_hash(file[0].encode())):
        path = name.encode()
        stored, checksum = encipher(content, path_hash(path), key)
        if not (share_equal and stored in placed):
            placed[stored], data = len(data), data + stored
        entries += struct.pack("<2I", path_hash(path), len(path)) + path
        entries += struct.pack("<3I", len(content), checksum, placed[stored])
    return with_tree(entries, len(files), key) + data + trailer


def with_tree(entries, count, key=KEY):
    stored, checksum = encipher(entries, count, key)
    return struct.pack("<I36s4I", 36, b"t" * 36, 7, len(stored), checksum, count) + stored


def unpack(archive):
    """Each (path, content) in tree order, which must be the order of the hashes."""
    length, checksum, count = struct.unpack_from("<3I", archive, 44)
    entries, at, files, hashes = decipher(archive[56 : 56 + length], checksum, count), 0, [], []
    for _ in range(count):
        hashed, path_length = struct.unpack_from("<2I", entries, at)
        path = entries[at + 8 : at + 8 + path_length]
        size, checksum, offset = struct.unpack_from("<3I", entries, at + 8 + path_length)
        at += 20 + path_length
        start = 56 + length + offset
        stored = archive[start : start + size + -size % 4]
        files.append((path.decode(), decipher(stored, checksum, hashed)[:size] if size else b""))
        assert hashed == path_hash(path)
        hashes.append(hashed)
    assert hashes == sorted(hashes)
    return files


def string_table(strings):
    offsets = [4 * (len(strings) + 1)]
    for string in strings:
        offsets.append(offsets[-1] + len(string))
    return struct.pack(f"<{len(strings) + 2}I", len(strings), *offsets) + b"".join(strings)


def script(*tokens):
    return b"\xb0\xd0" + b"".join(struct.pack("<Bi", kind, value) for kind, value in tokens)


def compile_files(texts, encoding="cp950"):
    """Scripts of numbers, tags and strings as an archive's files."""
    strings, files = {}, []
    for path, text in texts.items():
        content = b"\xb0\xd0"
        for token in re.findall(r"\[[^\]]*\]|`[^`]*`|-?[\d.]+", text):
            if token[0] in "[`":
                index = strings.setdefault(token.strip("`").encode(encoding), len(strings))
                content += struct.pack("<Bi", 5 if token[0] == "[" else 7, index)
            else:
                content += (
                    struct.pack("<Bf", 4, float(token)) if "." in token else struct.pack("<Bi", 2, int(token))
                )
        files.append((path, content))
    return [*files, ("stringtable.bin", string_table(list(strings)))]


def pack_folder(folder, target):
    texts = {path: content.decode() for path, content in tree(folder).items()}
    target.write_bytes(pack(compile_files(texts), trailer=b"\0signed"))
    return target


def patch(id, operation, kind="drop_rule"):
    """A patch to an entry of the mod `marsh`."""
    return f'[[patch]]\nkind = "{kind}"\nid = "marsh:{id}"\n{operation}\n'
