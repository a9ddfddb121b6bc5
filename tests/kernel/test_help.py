"""`--help` and usage errors in Chinese."""

import gc
import inspect
import re

import click
import pytest
from rich.cells import cell_len

from kit import cli
from modwright.cli._help import Translator, sentences, split_remarks
from modwright.cli._main import main, root
from promises.surface import commands


def test_every_sentence_of_help_is_translated(monkeypatch):
    monkeypatch.setenv("MODWRIGHT_LANG", "zh-CN")
    translate, written = Translator(), set()
    for _, command in commands(root):
        texts = [*inspect.cleandoc(command.help).split("\n\n"), command.epilog]
        texts += [split_remarks(each.help)[0] for each in command.params if getattr(each, "help", None)]
        written |= {each for text in texts if text and text[0] != "\b" for each in sentences(text)}
    assert {sentence for sentence in written if translate(sentence) == sentence} == set()


def test_help_is_chinese_and_fits_the_screen():
    shown = cli("--lang", "zh-CN", "drops", "set", "--help").stdout
    assert "设置所选记录的概率" in shown and "[默认：text]" in shown
    assert not re.search(r"Usage|Options|\bthe\b", shown)
    assert max(map(cell_len, shown.splitlines())) <= 80


@pytest.mark.parametrize(
    "line", ["check --help --lang zh-CN", "list --lang=zh-CN --bogus", "--bogus --lang zh"]
)
def test_lang_counts_wherever_it_stands(line):
    shown = cli(*line.split(), status=2 if "bogus" in line else 0).output
    assert "用法" in shown and not re.search("Usage|Error|Try", shown)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("list --fromat", "错误：没有 '--fromat' 这个选项。是想写 '--format' 吗？"),
        ("show treasure", "错误：缺少参数 'ID'。"),
        ("list --format xml", "错误：'--format' 的值无效：应为 `text`、`json` 之一。"),
        ("list treasure my_mod", "错误：多出了参数（my_mod）。这条命令用 --mods"),
        ("list --base x --no-base", "错误：--base 和 --no-base 不能同时使用。"),
        ("loot roll x --kills many", "'--kills' 的值无效：应为整数（≥ 1"),
        ("list --base", "选项 '--base' 后面缺少值。"),
        ("list --no-base=1", "选项 '--no-base' 不带值。"),
        ("loot rol", "没有 'rol' 这条命令。是想写 'roll' 吗？"),
        ("build -o .", "应为文件，而不是文件夹。"),
        ("drops set x --levels many", "'many' 不符合"),
    ],
)
def test_usage_errors(arguments, said):
    assert said in cli("--lang", "zh-CN", *arguments.split(), status=2).stderr


def test_a_run_leaves_click_and_the_collector_alone():
    before = click.Context.formatter_class, gc.get_threshold(), gc.get_freeze_count()
    with pytest.raises(SystemExit):
        main(["--lang", "zh-CN", "check", "--help"])
    assert (click.Context.formatter_class, gc.get_threshold(), gc.get_freeze_count()) == before
    assert cli("check", "--help").stdout.startswith("Usage")
