import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.core.text import clean, counted, listed, ordinal, quoted


@given(st.text(st.characters(max_codepoint=0x2070)))
def test_clean_text_is_one_line_that_a_terminal_will_not_obey(text):
    cleaned = clean(text)
    assert len(cleaned.splitlines()) <= 1
    assert not any(char < " " or "\x7f" <= char <= "\x9f" or char == "\u202e" for char in cleaned)
    assert clean(cleaned) == cleaned


def test_clean_keeps_words_of_any_script_apart():
    assert clean("Zoë\t李雷\n[/x]\x1b\u202e") == "Zoë 李雷 [/x]"


def test_quoted_values_are_short_and_safe():
    assert (quoted("a\x07"), quoted([1])) == ('"a"', "[1]")
    assert quoted("x" * 99, limit=3) == '"xxx..."'
    assert quoted(10**5000) == "..."


@pytest.mark.parametrize(
    ("items", "text"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c")]
)
def test_lists_read_as_english(items, text):
    assert listed(items, "or") == text


def test_numbers_read_as_english():
    assert [counted(number, "move") for number in (0, 1, 1200)] == [
        "0 moves",
        "1 move",
        "1,200 moves",
    ]
    numbers = (1, 2, 3, 4, 11, 12, 13, 21, 112)
    assert " ".join(map(ordinal, numbers)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 112th"
