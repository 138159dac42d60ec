"""A bonus that a table has named and priced itself."""

from msgspec import Struct

from companion.fields import Json
from companion.rules import money


class Bonus(Struct, frozen=True):
    """A house bonus: part of a hand's value, or instant money from each player."""

    name: str
    price: int
    instant: bool
    markers: int = 0
    times: int = 1  # multiplies the hand's value, after every addition

    def as_json(self, currency: str) -> Json:
        price = money.as_decimal(self.price, currency)
        data: Json = {"name": self.name, "price": price, "instant": self.instant}
        if self.markers:
            data["markers"] = self.markers
        if self.times != 1:
            data["times"] = self.times
        return data
