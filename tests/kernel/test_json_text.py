"""The command line's JSON is laid out as the standard library does it."""

import json

import pytest

from modwright.cli import print_json
from modwright.cli._json import json_text

ROW = {"item": "},\n      {", "name": "戒指", "chance": 1e-07, "area": None, 7: True}


@pytest.mark.parametrize("ensure_ascii", [True, False])
@pytest.mark.parametrize(
    "data",
    [
        {"about": {"rows": []}, "rows": [ROW, ROW, {"item": "}]"}]},
        {"rows": [ROW]},
        {"rows": [ROW], "total": 1},
        {"rows": [ROW, {}]},
        {"rows": [ROW, {"parts": [1]}]},
        {"rows": [1]},
        {"rows": []},
        {},
        [ROW],
    ],
)
def test_the_text_is_that_of_json_dumps(data, ensure_ascii):
    assert json_text(data, ensure_ascii=ensure_ascii) == json.dumps(data, indent=2, ensure_ascii=ensure_ascii)


def test_printed_json_holds_no_command_for_a_runner_or_a_terminal(capsys):
    data = {"text": "###[group] ##vso[task] \x9b"}
    print_json(data)
    printed = capsys.readouterr().out
    assert json.loads(printed) == data
    assert not any(command in printed for command in ("##[", "##vso[", "\x9b"))
