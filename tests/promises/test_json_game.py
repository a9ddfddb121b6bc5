from kit import REPOSITORY, cli_json
from promises.pins import pin_json

FIXTURES = REPOSITORY / "tests/delve/fixtures"


def test_the_keys_of_a_replay():
    recording, rules = FIXTURES / "recording-1.json", FIXTURES / "recorded_rules"
    pin_json("play", cli_json("play", "--replay", recording, "--mods", rules))
