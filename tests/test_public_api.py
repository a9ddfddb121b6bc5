"""Built-in plugins use only what a third party can."""

import ast
import importlib
import tomllib

import pytest

from kit import REPOSITORY

PACKAGES = sorted(path for path in (REPOSITORY / "plugins").iterdir() if (path / "__init__.py").exists())
OURS = {"modwright", *(package.name for package in PACKAGES)}


def sources(package):
    return [(path, ast.parse(path.read_text("utf-8"))) for path in package.rglob("*.py")]


@pytest.mark.parametrize("package", [*PACKAGES, REPOSITORY / "examples"], ids=lambda path: path.name)
def test_only_public_names_are_imported_from_other_packages(package):
    private = [
        f"{path.name}: {node.module}.{alias.name}"
        for path, tree in sources(package)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and not node.level
        if node.module.partition(".")[0] in OURS - {package.name}
        for alias in node.names
        if alias.name not in getattr(importlib.import_module(node.module), "__all__", ())
    ]
    assert private == []


def private_names(trees):
    """The underscored attributes and methods that some source defines."""
    nodes = [node for _, tree in trees for node in ast.walk(tree)]
    names = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    names |= {getattr(node, "attr", None) or getattr(node, "id", "") for node in stored}
    return {name for name in names if name.startswith("_") and not name.startswith("__")}


@pytest.mark.parametrize("package", PACKAGES, ids=lambda path: path.name)
def test_no_private_attribute_of_the_kernel_is_touched(package):
    trees = sources(package)
    kernels = private_names(sources(REPOSITORY / "framework")) - private_names(trees)
    used = {node.attr for _, tree in trees for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    assert used & kernels == set()


@pytest.mark.parametrize("name", sorted(OURS))
def test_every_public_name_exists(name):
    package = importlib.import_module(name)
    assert [public for public in getattr(package, "__all__", ()) if not hasattr(package, public)] == []


def test_the_import_contract_covers_every_package():
    contract = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    layered = {name.strip() for layer in contract["contracts"][0]["layers"] for name in layer.split("|")}
    assert set(contract["root_packages"]) == layered == OURS
