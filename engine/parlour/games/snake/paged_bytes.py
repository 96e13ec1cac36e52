"""An immutable array of bytes whose edited copies share nearly all their memory.

It is a shallow tree with pages of bytes for leaves. An edit copies one page and the branches
above it, so it costs the same however much is written elsewhere. Blank parts are left out, so a
array of any size starts empty, and equal contents always make equal arrays.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

_PAGE_BITS = 8
_BRANCH_BITS = 6
_BRANCH_MASK = (1 << _BRANCH_BITS) - 1

PAGE = 1 << _PAGE_BITS

_BLANK_PAGE = bytes(PAGE)
_BLANK_BRANCH = (None,) * (1 << _BRANCH_BITS)

_Node: TypeAlias = Any
"""A tuple of nodes, a page at the foot of the tree, or None where all is blank."""


@dataclass(frozen=True, slots=True)
class PagedBytes:
    """Bytes by index, all 0 until they are written.

    >>> blank = PagedBytes.blank(1000)
    >>> blank.put(700, 3)[700], blank[700]
    (3, 0)
    """

    shift: int
    """The bits of an index that lie below the root."""
    root: _Node = None

    @classmethod
    def blank(cls, size: int) -> "PagedBytes":
        """Return an array with room for `size` bytes."""
        shift = _PAGE_BITS
        while size > 1 << (shift + _BRANCH_BITS):
            shift += _BRANCH_BITS
        return cls(shift)

    def __getitem__(self, index: int) -> int:
        node, shift = self.root, self.shift
        while node and shift >= _PAGE_BITS:
            node = node[index >> shift & _BRANCH_MASK]
            shift -= _BRANCH_BITS
        return node[index % PAGE] if node else 0

    def put(self, index: int, value: int) -> "PagedBytes":
        """Return a copy with one byte changed."""
        return PagedBytes(self.shift, _put(self.root, self.shift, index, value))

    def pages(self) -> Iterator[tuple[int, bytes]]:
        """Yield each page that is not blank, with the index of its first byte."""
        return ((start, page) for start, page, _ in _differing(self.root, None, self.shift, 0))

    def differences(self, other: "PagedBytes") -> Iterator[int]:
        """Yield each index at which an array of the same size differs, skipping what is shared."""
        for start, mine, theirs in _differing(self.root, other.root, self.shift, 0):
            unequal = int.from_bytes(mine, "little") ^ int.from_bytes(theirs, "little")
            while unequal:
                offset = (unequal.bit_length() - 1) // 8
                yield start + offset
                unequal &= (1 << 8 * offset) - 1


def _put(node: _Node, shift: int, index: int, value: int) -> _Node:
    if shift < _PAGE_BITS:
        page = bytearray(node or _BLANK_PAGE)
        page[index % PAGE] = value
        return None if page == _BLANK_PAGE else bytes(page)
    children = list(node or _BLANK_BRANCH)
    slot = index >> shift & _BRANCH_MASK
    child = children[slot] = _put(children[slot], shift - _BRANCH_BITS, index, value)
    return tuple(children) if child or any(children) else None


def _differing(
    one: _Node, other: _Node, shift: int, start: int
) -> Iterator[tuple[int, bytes, bytes]]:
    if shift < _PAGE_BITS:
        yield start, one or _BLANK_PAGE, other or _BLANK_PAGE
        return
    pairs = zip(one or _BLANK_BRANCH, other or _BLANK_BRANCH, strict=True)
    for slot, (mine, theirs) in enumerate(pairs):
        if mine is not theirs:
            yield from _differing(mine, theirs, shift - _BRANCH_BITS, start + (slot << shift))
