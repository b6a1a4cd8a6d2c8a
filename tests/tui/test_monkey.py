import asyncio
import gc
import weakref

import pytest

from battleship_textual.session.game.choices import Choices
from tests.driver import playing
from tests.monkey import STALL_SECONDS, run


@pytest.mark.parametrize("seed", range(2))
def test_the_monkey_breaks_nothing(seed):
    """`run` raises at any fault."""
    sent = run(seed, 120)
    assert sent.total() == 120
    assert len(sent) > 1


@pytest.mark.usefixtures("few_cells")
async def test_setup_comes_to_rest_with_a_remembered_game_and_shots(database):
    async with playing(database) as ui:
        await ui.press("down tab 7 enter")
        ui.post_key("s")
        await asyncio.wait_for(ui.app.settled(), STALL_SECONDS)
        seen = []
        ui.app.watch(ui.app.screen, "state", lambda state: seen.append(state.values.shots))
        await ui.settle()
        assert set(seen) == {"7"}


@pytest.fixture
def young_heap():
    """Collecting garbage is quick if it need not look at what earlier tests have left."""
    gc.freeze()
    yield
    gc.unfreeze()


async def test_garbage_is_collected_again_after_the_start(database, young_heap):
    gc.disable()
    try:
        async with playing(database), asyncio.timeout(30):
            while not gc.isenabled():
                await asyncio.sleep(0.05)
        assert gc.isenabled()
    finally:
        gc.enable()


async def test_new_games_leave_no_footer_keys_behind(database, young_heap, few_cells):
    def removed_keys():
        gc.collect()
        return sum(type(each) is kind and not each.is_attached for each in gc.get_objects())

    async with playing(database, Choices(shots=1).deal()) as ui:
        await ui.press("enter n " * 3)  # Textual's caches hold the keys of the last few screens
        keys = ui.app.screen.query("FooterKey")
        kind = type(keys.first())
        before = removed_keys()
        await ui.press("enter n " * 5)
        assert removed_keys() - before < 3 * len(keys)


@pytest.mark.usefixtures("few_cells")
async def test_a_closed_screen_leaves_no_board_behind(database, young_heap):
    async with playing(database, Choices().deal()) as ui:
        first = weakref.ref(ui.board)
        await ui.press("s enter " * 3)
        gc.collect()
        assert ui.screen == "PlayScreen"
        assert first() is None


@pytest.mark.usefixtures("few_cells")
async def test_a_palette_that_is_closed_twice_leaves_the_game_open(database):
    """A click on its list, while that changes, is taken for a command and for the background."""
    async with playing(database, Choices().deal()) as ui:
        await ui.press("ctrl+p")
        palette = ui.app.screen
        palette.call_later(lambda: (palette.dismiss(), palette.dismiss()))
        await ui.settle()
        assert ui.screen == "PlayScreen"
