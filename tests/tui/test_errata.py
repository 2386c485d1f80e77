from rules_index.library.uploads import Upload

RULES = """\
1.0 TOLLS

1.1 Gates. Every wagon pays a toll of two marks at each gate. The reeve then counts the purse.

1.2 Wells. A well waters two horses, except at night (see 1.3).

1.3 Night. At night a well waters nobody.
"""
ERRATA = "Errata\n\n1.1 (change) Only a laden wagon pays a toll at a gate.\n"


def tolls(library, **more):
    texts = {"rules.txt": RULES, "errata.txt": ERRATA, **more}
    return library.add([Upload(name, text.encode()) for name, text in texts.items()], "Tolls")[0]


async def test_one_key_accepts_an_erratum_and_the_same_key_rejects_it(sit, library):
    game = tolls(library)
    async with sit(game) as player:
        await player.say("1.1")
        await player.sees("Only a laden wagon", "superseded")
        await player.press("ctrl+e")
        await player.sees("Which sentence does it belong to?")
        await player.press("enter")
        await player.sees("Sentence 1 would read", "[-Every-]")
        await player.press("enter")
        await player.sees("merged by you")
        assert game.rulebook().by_id["1.1"].text.startswith("Only a laden wagon")
        await player.press("ctrl+e")
        await player.sees("Undo your choice")
        await player.press("enter")
        await player.sees("You have rejected this merge")


async def test_the_menu_shows_what_changed_between_editions(sit, library):
    async with sit(tolls(library, **{"rules-v2.txt": RULES.replace("two horses", "six horses")})) as player:
        await player.sees("rules-v2.txt is in play")
        await player.menu("What changed")
        await player.sees("1 reworded", "[-two-] six horses")


async def test_stated_exceptions_are_folded_away(sit, library):
    async with sit(tolls(library)) as player:
        await player.press("f4")
        await player.sees("1 stated exception")
        await player.press("enter")
        await player.sees("1.2 vs 1.3")
