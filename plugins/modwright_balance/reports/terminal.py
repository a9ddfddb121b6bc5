"""A report in the terminal."""

from modwright.cli import inert, print_table, say

from .report import PROXY, Report


def print_report(report: Report) -> None:
    say(inert(report.subtitle))
    for section in report.sections:
        if section.rows or section.notes:
            say()
            say(inert(section.title), bold=True, underline=True)
        if section.rows:
            print_table(section.header, section.rows)
        for note in section.notes:
            say(inert(note))
    say()
    say(PROXY, dim=True)
