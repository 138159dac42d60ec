"""Lists the steps that correct the models' mistakes. `evaluate` measures each one's worth."""

from enum import Enum


class Heuristic(Enum):
    FLAT_LOOK = "Look again at the table flattened"
    SECOND_OPINION = "Name an unsure tile again, larger and turned round"
    ROW_SHAPE = "Name an unsure tile again, with the outline of its neighbours"
    HALVES = "Join two half-size faces into one"
    COMPANY = "Judge a face by its neighbours' size and colour"
    ONE_SET = "Drop dark things, such as keys, beside a light set"
    NEXT_PLACES = "Look in a row's gaps and past its ends"
    WALLS = "Drop a row of backs that has a single face in it"
    NUMERALS = "Read the numeral"
    BLANKS = "Tell a blank face from a back by its colour"


EVERY_HEURISTIC = frozenset(Heuristic)
