"""Draws the project's own tile faces, stroke by stroke, into datasets/samples/faces.svg.

The page bundles that file, and training renders the sample photo from it.
"""

import math
from pathlib import Path

RED, GREEN, BLUE, INK, GOLD = "#b81d24", "#11703a", "#1b3f94", "#1d1d24", "#c98a00"
# Brush strokes in a box of 100 by 100.
STROKES = {
    "1": "M8 54Q50 46 92 50",
    "2": "M26 28L74 25M8 78Q50 71 92 75",
    "3": "M22 14L78 12M28 50L72 48M8 88Q50 82 92 86",
    "4": "M12 22L18 84M12 24L88 20L80 84M18 78H80M41 24Q41 50 29 62M59 23V52Q59 60 75 58",
    "5": "M28 6Q20 34 4 52M19 36V94M42 16H90M64 16L53 86M42 48H82L79 86M33 88H97",
    "6": "M45 6L54 20M8 40L92 36M38 58Q30 78 14 90M62 58Q78 72 86 90",
    "7": "M8 54L92 36M42 8V76Q42 88 58 88H84",
    "8": "M38 30Q34 66 8 86M54 14Q62 62 94 84",
    "9": "M42 6Q42 66 10 90M12 38L66 30Q54 86 68 88H90V68",
    "wan": "M10 12H90M34 2V21M66 2V21M26 28H74V56H26ZM26 42H74M14 98V67H87V92L77 97"
    "M50 28V84M30 86L67 82M62 75L71 89",
    "east": "M18 18H82M24 34H76V64H24ZM24 49H76M50 2V98M46 66Q32 84 6 92M54 66Q70 84 95 90",
    "south": "M22 18H78M50 2L48 36M14 96V38H86V90L75 96M36 46L41 56M64 45L58 56M32 60H68"
    "M29 75H71M50 60V94",
    "west": "M14 14H86M12 40L17 90M12 40H88L82 90M17 85H82M40 14Q42 58 27 68M60 14V58Q60 66 77 64",
    "north": "M36 12V88M10 42H36M6 82L36 66M62 6V78Q62 88 74 88H93V70M88 30Q78 44 62 50",
    "green": "M18 10H42Q30 36 4 48M16 22L26 30M54 4Q68 34 97 44M73 8L63 17M85 19L74 28"
    "M20 50H42V63H22L20 76H42Q43 98 28 95M60 46Q60 60 51 65M60 46H76V62H89M56 72H82"
    "Q74 90 52 97M58 78Q72 92 92 97",
    "red": "M12 28L20 62M12 30L88 26L79 60M20 59L79 56M50 0V100",
}
BALLS = {
    2: (11, "30,25,g 30,57,b"),
    3: (9, "16,26,b 30,44,r 44,62,g"),
    4: (9.5, "18,29,b 42,29,g 18,58,g 42,58,b"),
    5: (8.3, "16,26,b 44,26,g 30,44,r 16,63,g 44,63,b"),
    6: (8, "20,24,g 40,24,g 20,48,r 40,48,r 20,66,r 40,66,r"),
    7: (6.8, "16,23,g 30,28,g 44,33,g 21,52,r 39,52,r 21,67,r 39,67,r"),
    8: (6.8, " ".join(f"{x},{y},b" for y in (21, 36.5, 52, 67.5) for x in (22, 40))),
    9: (
        7,
        " ".join(
            f"{x},{y},{c}" for y, c in ((26, "b"), (45, "r"), (64, "g")) for x in (14, 30, 46)
        ),
    ),
}
STICKS = {
    2: (25, "30,26,g 30,57,g"),
    3: (24, "30,26,g 18,57,g 42,57,g"),
    4: (23, "20,30,g 42,30,g 20,60,g 42,60,g"),
    5: (23, "15,31,g 45,31,g 30,45,r 15,60,g 45,60,g"),
    6: (23, " ".join(f"{x},{y},g" for y in (31, 60) for x in (15, 30, 45))),
    7: (16, "30,20,r " + " ".join(f"{x},{y},g" for y in (42, 64) for x in (15, 30, 45))),
    8: (23, "12,31,g 24,33,g,32 36,33,g,-32 48,31,g 12,61,g 24,59,g,-32 36,59,g,32 48,61,g"),
    9: (
        14,
        " ".join(f"{x},{y},{'grg'[i]}" for y in (26, 46, 66) for i, x in enumerate((15, 30, 45))),
    ),
}
PAINTS = {"r": RED, "g": GREEN, "b": BLUE}


def line(path: str, paint: str, width: float, fill: str = "none", extra: str = "") -> str:
    return f'<path d="{path}" stroke="{paint}" stroke-width="{width}" fill="{fill}"{extra}/>'


def ring(x: float, y: float, radius: float, paint: str, width: float, fill: str = "none") -> str:
    return (
        f'<circle cx="{x:.3g}" cy="{y:.3g}" r="{radius:.3g}" stroke="{paint}" '
        f'stroke-width="{width:.2g}" fill="{fill}"/>'
    )


def brush(name: str, paint: str, x: int, y: int, width: int, height: int, weight: int = 9) -> str:
    place = f' transform="translate({x} {y})scale({width / 100} {height / 100})"'
    return line(STROKES[name], paint, weight, extra=place)


def ball(x: float, y: float, radius: float, paint: str) -> str:
    return ring(x, y, radius * 0.85, paint, radius * 0.3) + ring(
        x, y, radius * 0.33, paint, radius * 0.3
    )


def stick(x: float, y: float, length: float, paint: str, turn: str = "0") -> str:
    half = length / 2 - 1
    place = f' transform="translate({x:g} {y:g})rotate({turn})"'
    return line(f"M0 {-half}V{half}M-2 {-half}h4M-2 0h4M-2 {half}h4", paint, 4, extra=place)


def petals(x: float, y: float, count: int, reach: float, size: float, paint: str) -> str:
    angles = (2 * math.pi * step / count for step in range(count))
    return "".join(
        ring(x + reach * math.sin(a), y - reach * math.cos(a), size, paint, 1.7) for a in angles
    )


def bird() -> str:
    return (
        line("M27 50Q22 64 14 72M30 52Q29 66 25 75M33 51Q36 64 36 73", RED, 2.6)
        + line("M31 26Q46 34 34 52Q17 46 25 28Z", GREEN, 2, GREEN)
        + line("M26 33Q14 36 11 50Q22 49 29 41", BLUE, 2, BLUE)
        + ring(31, 21, 6, BLUE, 2.4)
        + ring(32, 20, 1, INK, 1.6)
        + line("M37 19L46 22L37 24M28 15Q27 8 21 9M31 15Q33 8 38 8", RED, 2)
        + line("M36 48L42 54M32 57L52 52", INK, 2)
    )


def plant(number: int) -> str:
    """Plum, orchid, chrysanthemum and bamboo; the seasons show the same four in a pot."""
    paint, season = (RED if number <= 4 else BLUE), number > 4
    leaves = "M32 58Q16 58 11 44Q26 45 32 58M32 55Q47 55 51 42Q37 43 32 55"
    plum = line("M31 66L27 52L38 38L41 31M27 52L21 46M35 43L44 48", INK, 2.4) + "".join(
        petals(x, y, 5, 4.6, 2.6, paint) for x, y in ((41, 22), (17, 38), (49, 51))
    )
    orchid = line(
        "M32 66Q26 30 7 42M32 66Q22 50 9 60M32 66Q40 40 54 50M32 66Q30 42 38 30", GREEN, 2.4
    ) + line("M39 28Q26 24 27 14Q38 18 39 28Q38 14 45 9Q47 20 39 28Q48 22 55 26", paint, 2, paint)
    chrysanthemum = (
        line("M34 39Q30 52 32 66", GREEN, 2.6)
        + line(leaves, GREEN, 1.6, GREEN)
        + petals(35, 26, 11, 10, 2.8, paint)
        + ring(35, 26, 2.4, GOLD, 5)
    )
    bamboo = line("M29 66V52M29 47V33M29 28V14", GREEN, 4) + line(
        "M32 30Q42 16 54 18Q44 28 32 30M32 49Q44 38 55 43Q44 50 32 49M26 49Q12 46 7 33Q21 36 26 49",
        paint,
        1.6,
        paint,
    )
    foot = (
        line("M20 65H44L40 75H24Z", RED, 2.2) if season else line("M18 73Q30 62 45 73", GREEN, 2.4)
    )
    return (plum, orchid, chrysanthemum, bamboo)[(number - 1) % 4] + foot


def drawing(number: int, suit: str) -> str:
    if suit == "m":
        return brush(str(number), BLUE, 16, 11, 34, 24, 11) + brush("wan", RED, 12, 41, 38, 33, 7)
    if suit == "p" and number == 1:
        return ring(30, 44, 21, GREEN, 4) + petals(30, 44, 10, 14, 3, BLUE) + ball(30, 44, 8, RED)
    if suit == "s" and number == 1:
        return bird()
    if suit in "ps":
        size, spots = (BALLS if suit == "p" else STICKS)[number]
        mark = ball if suit == "p" else stick
        parts = (spot.split(",") for spot in spots.split())
        return "".join(mark(float(x), float(y), size, PAINTS[c], *turn) for x, y, c, *turn in parts)
    if suit == "f":
        return plant(number)
    if number == 5:
        return line("M14 19H48V71H14Z", BLUE, 3) + line(
            "M24 25H38L42 29V61L38 65H24L20 61V29Z", BLUE, 1.6
        )
    name = ("east", "south", "west", "north", "", "green", "red")[number - 1]
    return brush(name, {6: GREEN, 7: RED}.get(number, INK), 9, 19, 43, 51, 7 if number == 6 else 9)


def symbol(number: int, suit: str) -> str:
    corner = {"z": "ESWN GR"[(number - 1) % 7], "f": str((number - 1) % 4 + 1)}.get(
        suit, str(number)
    )
    pen = BLUE if suit == "f" and number <= 4 else RED
    return (
        f'<symbol id="t{number}{suit}" viewBox="0 0 60 80">'
        f'<g stroke-linecap="round" stroke-linejoin="round">{drawing(number, suit)}</g>'
        f'<text x="3" y="16" font-family="DejaVu Sans,Arial,sans-serif" font-size="16" '
        f'font-weight="700" fill="{pen}">{corner}</text></symbol>'
    )


def joker() -> str:
    """An American set's joker: the word, over a jester's cap."""
    letters = (
        "M13 9V18Q13 22 9.5 22Q7 22 6.5 19",
        "M20.5 9Q17 9 17 15.5T20.5 22Q24 22 24 15.5T20.5 9",
        "M28.5 9V22M34 9L29 15.5L34.5 22",
        "M43.5 9H38.5V22H43.5M38.5 15.5H42.5",
        "M48 22V9Q54 9 54 12.5T48.5 16L54 22",
    )
    cap = (
        line("M17 66Q19 52 8 50Q19 38 29 60V66Z", BLUE, 1.6, BLUE)
        + line("M43 66Q41 52 52 50Q41 38 31 60V66Z", GREEN, 1.6, GREEN)
        + line("M24 66Q22 48 30 36Q38 48 36 66Z", RED, 1.6, RED)
        + line("M16 69H44", GOLD, 5)
    )
    bells = "".join(ring(x, y, 2, GOLD, 2.4, GOLD) for x, y in ((8, 55), (30, 32), (52, 55)))
    return (
        '<symbol id="tjoker" viewBox="0 0 60 80"><g stroke-linecap="round" stroke-linejoin="round">'
        f"{line(''.join(letters), RED, 2.4)}{cap}{bells}</g></symbol>"
    )


if __name__ == "__main__":
    suits = {"m": 9, "p": 9, "s": 9, "z": 7, "f": 8}
    symbols = [symbol(number + 1, suit) for suit, size in suits.items() for number in range(size)]
    sprite = "\n".join(['<svg xmlns="http://www.w3.org/2000/svg">', *symbols, joker(), "</svg>\n"])
    (Path(__file__).parent.parent / "datasets/samples/faces.svg").write_text(sprite)
