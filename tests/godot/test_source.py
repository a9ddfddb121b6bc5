"""What the add-on's source may not do. These need no Godot."""

import json
import re

from godot_kit import ADD_ON

READERS = [*ADD_ON.glob("*.gd"), *ADD_ON.glob("rules/*.gd"), *ADD_ON.glob("treasures/*.gd")]


def test_nothing_that_reads_a_bundle_can_run_code():
    runs_code = re.compile(
        r"\b(Expression|GDScript|ResourceLoader|str_to_var|bytes_to_var\w*|load|execute)\b"
    )
    assert len(READERS) > 20
    for path in READERS:
        lines = [line for line in path.read_text("utf-8").splitlines() if not line.lstrip().startswith("#")]
        assert [line for line in lines if runs_code.search(line)] == [], path


def test_each_message_is_in_both_languages_with_the_same_values():
    text = (ADD_ON / "wording.gd").read_text("utf-8")
    tables = [json.loads("{" + body + "}") for body in re.findall(r":= \{\n(.*?),\n\}", text, re.DOTALL)]
    english, chinese = ({key: set(re.findall(r"\{\w+\}", each[key])) for key in each} for each in tables)
    assert english == chinese != {}
