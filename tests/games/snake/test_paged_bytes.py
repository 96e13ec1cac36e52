from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.games.snake.paged_bytes import PagedBytes

SIZE = 2_000_000
INDEXES = st.sampled_from([0, 1, 255, 256, 16_383, 16_384, 1_048_576, SIZE - 1])
EDITS = st.lists(st.tuples(INDEXES, st.sampled_from([0, 0, 1, 128, 255])), max_size=12)


def written(edits):
    array = PagedBytes.blank(SIZE)
    for index, value in edits:
        array = array.put(index, value)
    return array


@settings(max_examples=50)
@given(first=EDITS, more=EDITS)
def test_an_array_reads_compares_and_differs_as_a_dictionary_would(first, more):
    old, new = dict(first), dict(first + more)
    array = written(first + more)
    assert {index: array[index] for index in new} == new
    assert array == written([(index, value) for index, value in new.items() if value])
    changed = [index for index in sorted(new) if new[index] != old.get(index, 0)]
    assert sorted(array.differences(written(first))) == changed


def test_an_edit_shares_every_page_but_one():
    old = written([(index, 1) for index in range(0, 30_000, 256)])
    pairs = zip(old.pages(), old.put(700, 2).pages(), strict=True)
    assert [start for (start, one), (_, other) in pairs if one is not other] == [512]
