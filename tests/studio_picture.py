"""Makes docs/images/studio.png. It needs Chromium on PATH."""

import shutil

from playwright.sync_api import sync_playwright

import modwright
from kit import REPOSITORY
from modwright_delve import Adventure, on_trial, tile_name
from studio_kit import Running

SEED = 11
ITEM, COMPANION = "base:sky_eye", "base:trial_pick"


def opening():
    """A round of safe digs, then the item on the spot where it shows the most."""
    content = modwright.load(modwright.bundled_mods())
    game = Adventure.start(content, on_trial(content, [ITEM, COMPANION]), seed=SEED, record=True)
    board = game.state.board
    tiles = [(x, y) for y in range(board.height) for x in range(board.width)]
    for _ in range(4):
        reach = [tile for tile in tiles if game.view().can_dig >> board.cell(tile) & 1]
        game.dig(next(tile for tile in reach if not board.is_hazard(tile)))
    whole = [t for t in tiles if sum(not board.is_open(each) for each in game.kit.tiles(ITEM, t)) == 9]
    target = max(whole, key=lambda tile: sum(map(board.is_hazard, game.kit.tiles(ITEM, tile))))
    return [*game.state.history, f"use {ITEM} {tile_name(target)}"]


if __name__ == "__main__":
    running = Running()
    view = f"item={ITEM}&view=try&with={COMPANION}&seed={SEED}&moves={','.join(opening())}"
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 830}, device_scale_factor=1.5)
        page.goto(f"{running.origin}/treasures?{view}#token={running.token}", wait_until="networkidle")
        page.wait_for_selector(".board")
        page.screenshot(path=REPOSITORY / "docs" / "images" / "studio.png")
    running.stop()
