"""Output that goes to a file or a pipe keeps its Chinese, whatever the system's code page."""

import csv
import io

import click
import pytest
from click.testing import CliRunner

from modwright.cli import print_csv, print_table, say

NAMES = ["天眼", "Épée", "검"]


def redirected(code_page, action):
    return CliRunner(charset=code_page).invoke(click.command("show")(action), catch_exceptions=False)


@pytest.mark.parametrize("code_page", ["cp1252", "gbk", "cp437"])
def test_csv_is_utf8_with_the_mark_that_a_spreadsheet_needs(code_page):
    data = redirected(code_page, lambda: print_csv(["name"], [[name] for name in NAMES])).stdout_bytes
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row["name"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))] == NAMES


@pytest.mark.parametrize(("code_page", "name"), [("utf-8", "天眼"), ("cp1252", "eye")])
def test_csv_has_no_mark_where_none_is_needed(code_page, name):
    data = redirected(code_page, lambda: print_csv(["id"], [[name]])).stdout_bytes
    assert data.splitlines() == [b"id", name.encode()]


def test_tables_and_messages_are_utf8_under_a_western_code_page():
    result = redirected(
        "cp1252", lambda: (print_table(["name"], [NAMES[:1]]), say("天眼", err=True, fg="red"))
    )
    assert (result.stdout_bytes.decode(), result.stderr_bytes.decode()) == ("name\n天眼\n", "天眼\n")
