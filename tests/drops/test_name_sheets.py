"""`--names` files: each row is read right, or named."""

import pytest

from drops_support import DIRECT, write, write_table
from modwright import Refusal


@pytest.fixture
def read(tmp_path, open_editor):
    def names(sheet):
        table = write_table(write(tmp_path, {"names.txt": sheet}), DIRECT)
        editor = open_editor(table, names=tmp_path / "names.txt")
        kinds = ("item", "monster", "apc")
        return {(kind, id): editor.name(kind, id) for kind in kinds for id in editor.known_ids(kind)}

    return names


@pytest.mark.parametrize(
    ("sheet", "first", "second"),
    [
        ('id\tname\n1\t"Old Candle\n2\tPearl\n', '"Old Candle', "Pearl"),
        ('id\tname\n1\t"Old Candle\n2\tNail, 6"\n', '"Old Candle', 'Nail, 6"'),
        ('id\tname\n1\t"Old" Candle\n2\t"A ""B"""\n', '"Old" Candle', 'A "B"'),
        ('name\tid\n"Old Candle\t1\nPearl"\t2\n', '"Old Candle', 'Pearl"'),
        ('id,name\n1,"Candle, tallow"\n2,6" Nail\n', "Candle, tallow", '6" Nail'),
        ('id,name\n1, "Candle, tallow" \n2,"Marsh\nPearl"\n', "Candle, tallow", "Marsh Pearl"),
        ("id,name,kind,,\n1,Candle,,,\n2,Pearl,Equipment\n1,Candle,item", "Candle", "Pearl"),
        ("id,name,note\n1,Candle,cheap\n,,\nid,name,note\n2,Pearl\n", "Candle", "Pearl"),
        ("id, name, note\n1, Candle, cheap\n2, Pearl\n", "Candle", "Pearl"),
    ],
)
def test_rows_are_read_as_written(read, sheet, first, second):
    assert read(sheet) == {("item", 1): first, ("item", 2): second}


@pytest.mark.parametrize(
    ("sheet", "line", "cause"),
    [
        ('id,name\n1,"Old Candle\n2,Pearl\n', 2, "quote"),
        ('id,name\n1,"Old Candle\n2,Pearl"\n', 2, "quote"),
        ('id,name\n1,"Old" Candle\n', 2, "quote"),
        ("id,name,kind\n2,Pearl\n5001,Bog Rat,mob\n", 3, "`mob`"),
        ("id,name,kind\n5001,Candle, tallow\n", 2, "`tallow`"),
        ("id,name\n5001,Candle, tallow\n", 2, "`tallow`"),
        ("id,name,\n5001,Candle, tallow\n", 2, "`tallow`"),
        ("id,name,note\n5001,Candle, tallow\n", 2, "`tallow`"),
        ("id,name\n5001,Bog Rat,monster\n", 2, "`monster`"),
        ("id,name\n5001,Candle\n5001,Bog Rat\n", 3, "line 2"),
        ('Names\nid,name\n1,"Two\nlines"\nx1,Pearl\n', 5, "`x1`"),
        ("id,name\n1,Candle\n2\tPearl\n", 3, "whole number"),
    ],
)
def test_a_doubtful_row_is_named(read, sheet, line, cause):
    with pytest.raises(Refusal) as refusal:
        read(sheet)
    assert f"line {line}:" in refusal.value.render("en") and cause in refusal.value.render("en")
    assert f"第 {line} 行" in refusal.value.render("zh-CN")


def test_each_kind_has_its_own_ids(read):
    assert read("id,name,kind\n1,Candle,\n1,Rat,Monster\n1,Poacher,APC\n2,蜡烛,物品\n2,鼠,怪物") == {
        ("item", 1): "Candle",
        ("item", 2): "蜡烛",
        ("monster", 1): "Rat",
        ("monster", 2): "鼠",
        ("apc", 1): "Poacher",
    }
