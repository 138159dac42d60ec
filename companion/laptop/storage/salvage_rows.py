"""Reads the rows that survive in a database which SQLite will not read whole.

SQLite gives up at the first damage in its header, schema or tree, and its own recovery tool is not
part of Python. But the rows lie in the table's leaf pages, and each has its checksum, so each page
can be read by itself. The layout is that of https://www.sqlite.org/fileformat.html.
"""

import zlib
from collections import defaultdict
from dataclasses import dataclass

from companion.laptop.storage.database import PAGE_SIZE, TOKEN

_TABLE_LEAF = 13
_LEAF_HEADER = 8  # bytes before the pointers to the page's cells
_MOST_ON_A_PAGE = PAGE_SIZE - 35  # the rest of a longer record is on overflow pages
_LEAST_ON_A_PAGE = (PAGE_SIZE - 12) * 32 // 255 - 23
_LINK = 4  # bytes in the number of the next overflow page
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {8: 0, 9: 1}
_FIRST_TEXT_TYPE = 12


@dataclass(frozen=True)
class Row:
    order: int  # rows were written in this order
    number: int
    line: str | None  # None if it fails its checksum


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Reads a SQLite varint, and returns it with the offset after it."""
    value = 0
    for end in range(at + 1, at + 9):
        value = value * 128 + data[end - 1] % 128
        if data[end - 1] < 128:
            return value, end
    raise ValueError("None of our numbers is so long.")


def _page(file: bytes, number: int) -> bytes:
    return file[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]


def _record(file: bytes, page: bytes, at: int, size: int) -> bytes:
    if size <= _MOST_ON_A_PAGE:
        return page[at : at + size]
    if size > len(file):
        raise ValueError("The record's size is damaged.")
    here = _LEAST_ON_A_PAGE + (size - _LEAST_ON_A_PAGE) % (PAGE_SIZE - _LINK)
    if here > _MOST_ON_A_PAGE:
        here = _LEAST_ON_A_PAGE
    pieces = [page[at : at + here]]
    link = page[at + here : at + here + _LINK]
    for _ in range(here, size, PAGE_SIZE - _LINK):
        overflow = _page(file, int.from_bytes(link))
        link = overflow[:_LINK]
        pieces.append(overflow[_LINK:])
    return b"".join(pieces)[:size]


def _values(record: bytes) -> list[int | bytes]:
    start, at = _varint(record, 0)
    values: list[int | bytes] = []
    for _ in range(4):
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
        elif kind < _FIRST_TEXT_TYPE:
            values.append(int.from_bytes(record[start : start + _INTEGER_SIZES[kind]]))
            start += _INTEGER_SIZES[kind]
        else:
            size = (kind - _FIRST_TEXT_TYPE) // 2
            values.append(record[start : start + size])
            start += size
    return values


def _cell(file: bytes, page: bytes, at: int) -> tuple[str, Row]:
    size, at = _varint(page, at)
    order, at = _varint(page, at)
    match _values(_record(file, page, at, size)):
        case [bytes(token), int(number), bytes(body), crc] if TOKEN.fullmatch(token.decode()):
            line = body.decode() if body and zlib.crc32(body) == crc else None
            return token.decode(), Row(order, number, line)
    raise ValueError("This is not one of our rows.")


def salvage(file: bytes) -> dict[str, list[Row]]:
    """Returns each night's rows by its token, in the order in which they were written."""
    nights: dict[str, set[Row]] = defaultdict(set)
    for start in range(PAGE_SIZE, len(file), PAGE_SIZE):  # the first page holds the schema
        page = file[start : start + PAGE_SIZE]
        if page[0] != _TABLE_LEAF:
            continue
        cells = int.from_bytes(page[3:5])
        for pointer in range(_LEAF_HEADER, min(_LEAF_HEADER + 2 * cells, len(page)), 2):
            try:
                token, row = _cell(file, page, int.from_bytes(page[pointer : pointer + 2]))
            except (LookupError, ValueError):
                continue
            nights[token].add(row)
    return {token: sorted(rows, key=lambda row: row.order) for token, rows in nights.items()}
