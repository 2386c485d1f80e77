"""Questions put to a small game, on keywords and under stand-in models."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from assistant.answer.ask import Asker
from assistant.answer.elsewhere import other_games
from rules_index.errors import UmpireError
from rules_index.library import Library
from rules_index.search import searcher
from rules_index.search.models.runtime import Relevance


@pytest.mark.parametrize(
    ("question", "case", "quoted"),
    [
        ("what does it cost to cross a stream?", "1.1", "two extra"),
        ("where do guerrillas show up?", "1.4", "empty village"),
        ("OOS strength", "2.1", "halves its strength"),
        ("how many Russians can pile in a hex?", "3.1", "two to a hex"),
        ("how many Germans can pile in a hex?", "3.2", "four to a hex"),
        ("can artillery enter a dune hex?", "1.2", "may never"),
        ("what is a ZOC?", "2.3", "six hexes"),
        ("what does 3.1 say about units in a hex?", "3.1", "two to a hex"),
        ("what is a beacon worth?", "4.2", "seven points"),
    ],
)
def test_the_deciding_sentence_is_quoted(ask, question, case, quoted):
    first = ask(question).passages[0]
    assert first.case == case
    assert quoted in first.quote
    assert first.quote in first.text


def test_a_table_gives_its_row_with_the_headers(ask):
    first = ask("by which turn must Tarnwick fall?").passages[0]
    assert first.table.headers == ("Town", "Turn", "Points")
    assert ("Tarnwick", "9", "5") in first.table.rows
    assert ("Osier Cross", "13", "8") not in first.table.rows


def test_a_lettered_item_comes_with_its_parents(add_game):
    outline = "# Heath\n\n## 1. Combat\n\n- (a) Combat is voluntary.\n- (b) Ties go to the defender.\n\n"
    outline += "## 2. Weather\n\n- (a) Fog\n  - i. Lancers move 4 hexes.\n  - ii. Guns are silent.\n"
    outline += "- (b) Frost\n  - i. Lancers move 6 hexes.\n  - ii. Ponds bear infantry.\n\n"
    outline += "## 3. Supply\n\n- (a) Wagons are slow.\n- (b) Mules are slower.\n"
    ask = Asker(add_game("Heath", rules=outline)).ask
    assert ask("how does supply work?").passages[0].quote.endswith("slow.\n(b) Mules are slower.")
    first = ask("how far do lancers move in frost").passages[0]
    assert first.case == "2(b)i"
    assert "6 hexes" in first.quote
    assert "4 hexes" not in first.text
    assert first.text == "Weather\n…\n(b) Frost\ni. Lancers move 6 hexes.\nii. Ponds bear infantry."
    assert first.heading.startswith("Weather > Frost")


def test_a_ruling_is_found_by_its_question_and_quoted_by_its_answer(ask):
    first = ask("do I need boats for the lagoon?").passages[0]
    assert first.quote == "No. They wade at low tide."
    assert "drown" in first.question
    assert "drown" not in first.text


def test_a_repair_is_shown(ask):
    answer = ask("can artilery enter dunes")
    assert answer.repairs == (("artilery", "artillery"),)
    assert answer.passages[0].case == "1.2"


def test_a_proper_word_that_the_game_lacks_is_named_and_not_repaired(ask):
    answer = ask("how do steamers and zeppelins work?")
    assert (answer.status, answer.repairs) == ("not_found", ())
    assert any("“zeppelins”" in notice for notice in answer.notices)


def test_a_plain_hit_is_answered(ask):
    assert ask("may artillery enter a dune hex?").status == "answered"


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("may rocket artillery enter a dune hex?", "rocket"),
        ("may artillery mules enter a dune hex?", "mules"),
    ],
)
def test_a_question_about_a_thing_that_the_game_lacks_is_never_answered(ask, monkeypatch, question, word):
    eager = {mode: replace(each, answered=0.0) for mode, each in searcher.stock_weights().items()}
    monkeypatch.setattr(searcher, "stock_weights", lambda: eager)
    assert ask("may artillery gladly enter a dune hex?").status == "answered"
    answer = ask(question)
    assert (answer.status, answer.passages[0].case) == ("unsure", "1.2")
    assert any(f"“{word}”" in notice for notice in answer.notices)


@pytest.mark.parametrize(
    ("rule", "lacking"),
    [
        ("Snipers hit on a 6.", 0),
        ("2. Snipers hit next.", 1),
        ("Snipers hit hard.\n\nRain falls on turn 3.", 1),
    ],
)
def test_a_figure_that_is_asked_for_counts_only_in_the_quote(add_game, rule, lacking):
    game = add_game("Copse", rules=f"# Copse\n\n## 1.0 Combat\n\n{rule}\n")
    found = searcher.Searcher(game.cache).search(game.rulebook(), "what do snipers need to roll to hit?")
    assert found.ranking.trust["no_figure"] == lacking


@pytest.mark.parametrize(
    ("question", "whole"),
    [
        ("how tall do Soviet units stack?", 1),
        ("by which turn must Tarnwick fall?", 1),
        ("do Soviet lancers stack?", 0),
    ],
)
def test_whether_the_quote_covers_the_question(marsh, question, whole):
    found = searcher.Searcher(marsh.cache).search(marsh.rulebook(), question)
    assert found.ranking.trust["all_quoted"] == whole


def test_words_that_an_unmerged_amendment_changes_are_never_answered(add_game):
    rules = "1.0 Boats\n\n1.1 Gunboats\n\nGunboats are always in supply. They carry one gun.\n\n"
    rules += "1.2 Barges\n\nBarges drift."
    errata = "Errata\n\n1.1 (change) Gunboats are in supply only on a river hex."
    answer = Asker(add_game("Delta", rules=rules, errata=errata)).ask("are gunboats always in supply?")
    assert answer.status == "unsure"
    assert "only on a river hex" in answer.passages[0].quote
    assert "changes this rule" in answer.notices[0]


def test_the_missing_book_is_named(ask):
    answer = ask("what further effects does a depot have on morale and recruiting?")
    assert answer.status != "answered"
    assert any("13.4 of the Standard Rules" in notice for notice in answer.notices)


def test_a_question_about_a_case_that_is_not_there_is_never_answered(ask):
    answer = ask("under 8.8, may artillery enter a dune hex?")
    assert answer.status != "answered"
    assert "There is no case 8.8 in this game's documents." in answer.notices


@pytest.mark.parametrize("case", ["3.1", "3.2"])
def test_the_walkthrough_s_step_breaks_a_tie(ask, case):
    assert ask("stack limits", situation=[case]).passages[0].case == case


@pytest.mark.parametrize(("side", "case"), [("Soviet", "3.1"), ("Axis", "3.2")])
def test_so_does_the_side_that_is_playing(ask, side, case):
    assert ask("stack limits", situation=["Muster Phase", side]).passages[0].case == case


@pytest.mark.parametrize(("weather", "case"), [("mud", "10(a)ii"), ("winter", "10(b)v"), ("snow", "10(b)v")])
def test_so_does_the_weather_unless_the_question_names_another(weather, case):
    asker = Asker(Library().open("barbarossa"))
    assert asker.ask("german motorized units MP", situation=[weather]).passages[0].case == case
    assert asker.ask("german motorized units MP in mud", situation=[weather]).passages[0].case == "10(a)ii"


def test_more_passes_over_what_was_shown(ask):
    first, more = ask("units in a hex"), ask("units in a hex", skip=1)
    assert more.passages[0] == first.passages[1]
    assert more.status == "unsure"
    assert ask("units in a hex", skip=50).notices[0] == "There is no more on that."


@pytest.mark.parametrize(
    "question",
    ["", " ", "?!", '"', "NOT supplied", "a AND (b", "3:1*", "body:x", "河を渡れますか", "\x00", "\udcff x"],
)
def test_any_text_is_a_question(ask, question):
    assert ask(question).status != "answered"


def test_odd_text_keeps_the_bounds(ask):
    pieces = st.sampled_from(["stream", "units", "1.1", "Tarnwick", "what is a", "ZOC", '"', "-"]) | st.text(
        max_size=8
    )

    @given(st.lists(pieces, max_size=8).map(" ".join))
    def check(question):
        assert all(passage.quote and passage.quote in passage.text for passage in ask(question).passages)

    check()


def test_an_overlong_question_says_so(ask):
    answer = ask("stream " * 300)
    assert (answer.status, answer.passages) == ("not_found", ())
    assert "2,000 characters" in answer.notices[0]


def test_the_player_s_lexicon_takes_effect_at_once(ask, home):
    assert not ask("lighthouse").passages
    (home / "lexicon.txt").write_text("lighthouse = beacon\n| > = ~\n", encoding="utf-8")
    assert ask("lighthouse").passages[0].case == "4.2"


def test_a_switched_layer_and_a_damaged_cache_are_followed(marsh, ask):
    assert "seven" in ask("beacon points").passages[0].quote
    marsh.switch("errata.txt", False)
    assert "three" in ask("beacon points").passages[0].quote
    for path in marsh.cache.glob("index-*"):
        path.write_bytes(path.read_bytes()[:-500])
    assert "three" in Asker(marsh).ask("beacon points").passages[0].quote


def test_without_models_it_says_so(marsh):
    asker = Asker(marsh)
    asker.prepare()
    answer = asker.ask("stream")
    assert (asker.ready, answer.search) == (False, "keywords")
    assert "keywords only" in answer.notices[-1]


def test_another_game_is_suggested_only_if_it_would_answer(marsh, add_game):
    add_game(
        "Sky Raid",
        rules="1.0 Zeppelins\n\nA zeppelin may never fly in a gale.\n\n2.0 Kites\n\nKites are free.",
    )
    assert other_games(Library(), Asker(marsh), "may a zeppelin fly in a gale?") == ["Sky Raid"]
    assert other_games(Library(), Asker(marsh), "may a submarine dive under a zeppelin net?") == []
    assert other_games(Library(), Asker(marsh), "may artillery enter a dune hex?") == []


class Partial:
    """Stands for both models, and likes any text that has its word."""

    def __init__(self, word):
        self.word, self.broken = word, False

    def load(self):
        if self.broken:
            raise UmpireError("no-models", "The reranker will not start.")

    def embed_question(self, question):
        return question

    def score(self, question, texts):
        self.load()
        return [self._relevance(text) for text in texts]

    def _relevance(self, text):
        at = text.rfind(self.word)
        tokens = [(end, 9.0 * (0 <= at < end <= at + len(self.word))) for end in range(1, len(text) + 1)]
        return Relevance(6.0 if at >= 0 else -6.0, tokens)


@pytest.fixture
def with_models(marsh, monkeypatch):
    def prepare(word, stock=True):
        model = Partial(word)
        models = SimpleNamespace(embedder=model, reranker=model, stock=stock)
        monkeypatch.setattr(searcher, "load_models", lambda progress, fetch: models)
        monkeypatch.setattr(
            searcher,
            "open_vectors",
            lambda folder, texts, *_: SimpleNamespace(
                similarities=lambda _: [0.7 * (word in t) for t in texts]
            ),
        )
        asker = Asker(marsh)
        asker.prepare()
        return asker, model

    return prepare


def test_the_models_find_what_keywords_cannot(with_models):
    asker, _ = with_models("Lancers")
    answer = asker.ask("uhlans")
    assert (asker.ready, answer.search) == (True, "full")
    assert "Lancers lose their charge bonus." in answer.passages[0].quote
    assert asker.ask("uhlans", keywords_only=True).passages == ()


def test_unknown_models_are_trusted_only_where_keywords_agree(with_models):
    assert with_models("Lancers", stock=False)[0].ask("uhlans").status == "unsure"
    assert with_models("never", stock=False)[0].ask("may artillery enter a dune hex?").status == "answered"


def test_a_model_that_fails_leaves_keywords(with_models):
    asker, model = with_models("Lancers")
    model.broken = True
    answer = asker.ask("cross a stream")
    assert (answer.search, answer.passages[0].case) == ("keywords", "1.1")
    assert "will not start" in answer.notices[-1]


@pytest.mark.models
@pytest.mark.parametrize(
    ("game", "question", "quoted"),
    [
        ("barbarossa", "how far do german tanks move in mud", "5 MP"),
        ("edelweiss", "by which turn must Tuapse be taken?", "Tuapse | Sept 10 | 24"),
    ],
)
def test_the_real_models_answer_from_a_bundled_game(game, question, quoted):
    asker = Asker(Library().open(game))
    asker.prepare()
    answer = asker.ask(question)
    assert answer.search == "full"
    assert quoted in answer.passages[0].quote
    assert asker.ask("how do submarines lay mines?").status != "answered"
