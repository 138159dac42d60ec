"""The steps that mend the models' mistakes. `evaluate` leaves each out, to show its worth."""

from enum import Enum


class Heuristic(Enum):
    LEVEL = "Turn slanted rows level"
    SECOND_OPINION = "Name an unsure tile again, turned round"
    COMPANY = "Judge a box by its neighbours' size and colour"
    ONE_SET = "Drop dark things, such as keys, beside a light set"
    GAPS = "Look in the gaps of a row"
    ENDS = "Look past the ends of a row"
    NUMERALS = "Read the numeral"
    BLANKS = "Tell a blank face from a back by its colour"


EVERY_MEND = frozenset(Heuristic)
