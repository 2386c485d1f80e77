"""What is shown under an answer."""

from assistant.answer.ask import Asker


def reasons(answer):
    return [(related.why, related.case) for related in answer.related]


def test_a_rule_comes_with_the_exception_that_it_points_to(ask):
    answer = ask("movement points to cross a stream")
    assert reasons(answer) == [("exception", "1.3")]
    assert "Ferry marker" in answer.related[0].text


def test_a_rule_comes_with_the_exception_that_points_at_it(add_game):
    rules = "1.0 Marching\n\n1.1 Night\n\nNo column may march at night.\n\n2.0 Guides\n\n2.1 Poachers\n\n"
    rules += "A poacher leads his friends at any hour. This is an exception to 1.1."
    answer = Asker(add_game("Moor", rules=rules)).ask("may a column march at night?")
    assert reasons(answer) == [("exception", "2.1")]
    assert "any hour" in answer.related[0].text


def test_an_exception_beyond_the_passage_is_not_lost(add_game):
    filler = " ".join(f"Clerk number {n} keeps a ledger of oats and straw." for n in range(30))
    rules = f"1.0 Forage\n\nA camel drinks once a week.\n\n{filler}\n\nException: never in a sandstorm."
    answer = Asker(add_game("Dunes", rules=rules)).ask("how often does a camel drink?")
    assert "sandstorm" not in answer.passages[0].text
    assert "never in a sandstorm" in answer.related[0].text


def test_amendments_and_rulings_follow_their_case(ask):
    assert reasons(ask("what is a beacon worth?")) == [("amendment", "4.2")]
    answer = ask("partisans appear in a village")
    assert reasons(answer) == [("ruling", "1.4")]
    assert "boats" in answer.related[0].question


def test_a_house_rule_comes_first_and_can_be_found(marsh, ask):
    marsh.add_note("house", "We let heroes swim for nothing.", marsh.rulebook().numbered("1.1"))
    assert reasons(ask("movement points to cross a stream"))[0] == ("house rule", "1.1")
    first = ask("may heroes swim?").passages[0]
    assert (first.case, first.source.kind) == ("1.1", "house")
