"""A completion reads only the entry at the cursor, and must see of it all that a whole reading would."""

from random import Random

from modwright_lsp.outline import Outline, keys_at, value_at

LINES = ["[k.a]", "[k.b]", "[[k.a.r]]", "[[k.b.r]]", "[k]", "  [k.c]", "a.y = 1", 'x = "t" # [', ""]
LINES += ["w = [{ f = [1] }]", "m = [", "[true],", "]", 's = """', '"""', "l = '''", "u = { v = 'x", "{ ]"]
PIECES = ["x = ", "[", "]", "{", "}", '"', "'", "\\", "#", ",", " ", "1", "."]


def test_a_focus_changes_nothing_about_its_own_entry():
    rng, skipped = Random(1), 0
    for _ in range(3000):
        garbage = ["".join(rng.choices(PIECES, k=6)) for _ in range(4)]
        text = "\n".join(rng.choices(LINES + garbage, k=12))
        is_valid = rng.random() < 0.5
        whole = Outline(text, is_valid)
        tokens = [token for token in whole.tokens if token.start < token.end]
        if not tokens:
            continue
        token = rng.choice(tokens)
        focused = Outline(text, is_valid, token.start)
        assert token in focused.tokens, text
        assert keys_at(focused.tree, "k") == keys_at(whole.tree, "k"), text
        if len(token.path) >= 2:
            assert value_at(focused.tree, *token.path[:2]) == value_at(whole.tree, *token.path[:2]), text
        skipped += len(focused.tokens) < len(whole.tokens)
    assert skipped > 100
