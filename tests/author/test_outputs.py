"""An output flag replaces only its command's earlier output, and a default one stays in the folder."""

import zipfile

import pytest

from author_kit import LAMP
from kit import cli, write_mod

FOREIGN = [
    ("build a -o package.json", "package.json", b'{"name": "app", "format": 1}'),
    ("build a -o app.json", "app.schema.json", b'{"title": "App"}'),
    ("build a --lock poetry.lock", "poetry.lock", b'[[package]]\nname = "click"'),
    ("build a --lock yarn.lock", "yarn.lock", b"# yarn lockfile v1\nclick@1:\n"),
    ("build a", "dist/bundle.json", b"[]"),
    ("pack a -o photos.zip", "photos.zip", b"PK\x05\x06" + bytes(18)),
    ("pack a -o torn.zip", "torn.zip", b"PK\x03\x04"),
    ("schema -o out", "out/mod.schema.json", b'{"title": "Another game"}'),
]


@pytest.fixture(autouse=True)
def mod(here):
    return write_mod(here, "a", LAMP)


def tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("command", "name", "data"), FOREIGN, ids=[name for _, name, _ in FOREIGN])
def test_a_foreign_file_is_replaced_only_by_force(here, command, name, data):
    (here / name).parent.mkdir(exist_ok=True)
    (here / name).write_bytes(data)
    before = tree(here)
    assert "--force" in cli(*command.split(), status=1).output
    assert tree(here) == before
    cli(*command.split(), "--force")
    assert (here / name).read_bytes() != data
    cli(*command.split())
    (here / name).chmod(0o444)
    assert "read-only" in cli(*command.split(), "--force", status=1).output


def test_a_zip_of_another_mod_or_made_by_hand_is_foreign(here, mod):
    cli("pack", write_mod(here, "b"), "-o", "b.zip")
    with zipfile.ZipFile("by-hand.zip", "w") as archive:
        archive.write(mod / "mod.toml", "mod.toml")
    for name in ("b.zip", "by-hand.zip"):
        assert "--force" in cli("pack", "a", "-o", name, status=1).stderr


def test_a_lock_file_in_conflict_or_without_its_comment_is_built_again(here):
    cli("build", "a")
    lock = here / "modwright.lock"
    written = lock.read_text("utf-8")
    for text in (written + "<<<<<<< HEAD\n", written.partition("\n")[2]):
        lock.write_text(text, "utf-8")
        cli("build", "a")
        assert lock.read_text("utf-8") == written


@pytest.mark.parametrize(
    ("command", "link"),
    [
        ("build a", "dist"),
        ("build a", "dist/bundle.json"),
        ("build a", "dist/bundle.schema.json"),
        ("build a", "modwright.lock"),
        ("pack a", "dist"),
        ("pack a --force", "dist/a-1.0.0.zip"),
        ("schema -o out", "out/mod.schema.json"),
        ("new fresh", "fresh/.github"),
    ],
)
def test_a_path_that_nobody_typed_follows_no_link_out(here, tmp_path_factory, command, link):
    outside = tmp_path_factory.mktemp("outside")
    (here / link).parent.mkdir(exist_ok=True)
    (here / link).symlink_to(outside / "file" if (here / link).suffix else outside)
    assert "out of the folder" in cli(*command.split(), status=1).output
    assert list(outside.iterdir()) == []


def test_a_typed_path_may_pass_through_a_link(here, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (here / "dist").symlink_to(outside)
    cli("build", "a", "-o", "dist/bundle.json")
    assert (outside / "bundle.json").is_file()


def test_fix_leaves_a_read_only_file(here):
    file = write_mod(here, "b", LAMP.replace("tier", "teir")) / "items.toml"
    file.chmod(0o444)
    assert "read-only" in cli("check", "b", "--fix", status=1).stdout
    assert "teir" in file.read_text("utf-8")
