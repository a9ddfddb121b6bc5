"""Fields of any width, lowest bit first."""

from modwright import Refusal

from ..wording import messages

_NAME_BITS = 7
_LONGEST_NAME = 15


class BitReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self.at = 0

    def read(self, width: int) -> int:
        start, self.at = self.at, self.at + width
        if self.at > 8 * len(self._data):
            raise Refusal(messages.text("record_cut_short", size=len(self._data)))
        window = int.from_bytes(self._data[start // 8 : (self.at + 7) // 8], "little")
        return (window >> start % 8) & ((1 << width) - 1)

    def optional(self, width: int) -> int | None:
        """A field behind a bit that says whether it is there."""
        return self.read(width) if self.read(1) else None

    def name(self) -> str:
        return "".join(map(chr, iter(lambda: self.read(_NAME_BITS), 0)))

    def align(self) -> None:
        self.at += -self.at % 8

    @property
    def bytes_left(self) -> int:
        return len(self._data) - self.at // 8


class BitWriter:
    def __init__(self) -> None:
        self._bits = 0
        self._at = 0

    def write(self, field: str, value: int | None, width: int, add: int = 0) -> None:
        """Write `value + add`. `field` names it to the user if it is missing or does not fit."""
        if value is None:
            raise Refusal(messages.text("field_missing", field=field))
        if not 0 <= value + add < 1 << width:
            raise Refusal(messages.text("field_range", field=field, least=-add, most=(1 << width) - 1 - add))
        self._bits |= (value + add) << self._at
        self._at += width

    def optional(self, field: str, value: int | None, width: int, add: int = 0) -> None:
        self.write(field, value is not None, 1)
        if value is not None:
            self.write(field, value, width, add)

    def name(self, field: str, name: str) -> None:
        if not name.isascii() or "\0" in name or len(name) > _LONGEST_NAME:
            raise Refusal(messages.text("field_name", field=field, most=_LONGEST_NAME))
        for character in f"{name}\0":
            self.write(field, ord(character), _NAME_BITS)

    def __bytes__(self) -> bytes:
        return self._bits.to_bytes((self._at + 7) // 8, "little")
