"""What a dictionary's own lattice says about a name: whether it is one word, and what cost would make it one."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from placedict.japanese.mecab import Token, unidic
from placedict.japanese.text import MAX_NAME_LENGTH

Frame = tuple[str, str]

# The slots in which a place name stands: between them they have the usual words before and after one.
FRAMES: tuple[Frame, ...] = (
    ("昨日の", "が"),
    ("", "に行く"),
    ("今日は", "で遊んだ"),
    ("、", "の近く"),
    ("友達と", "を歩く"),
    ("駅で", "へ向かう"),
    ("夏に", "は"),
    ("", ""),
)
# People who write nicknames also drop particles.
CASUAL_FRAMES: tuple[Frame, ...] = (("", "行こ"), ("今日", "行った"), ("", "なう"), ("明日は", "!"), ("駅から", "行く"))
NEUTRAL_FRAME: Frame = ("、", "に行く")
# The first frame is usually the hardest to win. Another is harder by this much for under one name in a thousand.
_SPREAD = 5_000


class Parser(Protocol):
    def tokens(self, text: str, offset: int = 0) -> list[Token]:
        """`offset` is where the text starts."""

    def surfaces(self, text: str) -> list[str]: ...

    def path_cost(self, text: str) -> int: ...


class Lattice:
    """Measures names against a stand-in: a word of the wanted class and of known cost, which always wins its slot."""

    def __init__(self, parser: Parser, stand_in: str, stand_in_cost: int) -> None:
        self._path_cost, self._stand_in, self._stand_in_cost = parser.path_cost, stand_in, stand_in_cost
        self._frames = [(left, right, self._around((left, right))) for left, right in FRAMES]

    def winning_cost(self, surface: str, up_to: int, *, is_steady: bool = False) -> int:
        """An entry cheaper than this wins in every frame. The cheaper it is, the more natural the present parse.

        A cost far above `up_to` is only taken from the first frame. For an entry that `is_steady`, since it joins
        its neighbours as its parts do, three frames that agree speak for the rest.
        """
        costs = self._costs(surface)
        first = next(costs)
        if first > up_to + _SPREAD:
            return first
        second, third = next(costs), next(costs)
        return first if is_steady and first == second == third else min(first, second, third, *costs)

    def wins_only_below(self, surface: str, limit: int) -> bool:
        """Whether the winning cost is under the limit, which the first such frame settles."""
        costs = self._costs(surface)
        return (first := next(costs)) < limit or (first <= limit + _SPREAD and any(cost < limit for cost in costs))

    def winning_costs_in(self, surface: str, frames: Sequence[Frame]) -> list[int]:
        return [self._path_cost(left + surface + right) - self._around((left, right)) for left, right in frames]

    def _costs(self, surface: str) -> Iterator[int]:
        return (self._path_cost(left + surface + right) - around for left, right, around in self._frames)

    def _around(self, frame: Frame) -> int:
        return self._path_cost(frame[0] + self._stand_in + frame[1]) - self._stand_in_cost


def parts(parser: Parser, surface: str) -> list[Token]:
    """The tokens that cover a name when it stands as a noun, with offsets into the name."""
    tokens = parser.tokens(framed(surface), -len(NEUTRAL_FRAME[0]))
    return [token for token in tokens if -len(token.surface) < token.start < len(surface)]


def rough_parts(surface: str) -> list[Token]:
    """The same by unidic-lite, when only their parts of speech are wanted."""
    if 0 < len(surface) <= MAX_NAME_LENGTH and " " not in surface and surface.isprintable():
        return unidic().rough_tokens(NEUTRAL_FRAME[0], surface, NEUTRAL_FRAME[1])
    return parts(unidic(), surface)


def framed(surface: str) -> str:
    """The sentence that `parts` parses."""
    return surface.join(NEUTRAL_FRAME)


def whole_word(tokens: Sequence[Token], surface: str) -> Token | None:
    """The dictionary's word, if a name's parts are exactly one."""
    return tokens[0] if len(tokens) == 1 and tokens[0].surface == surface and not tokens[0].unknown else None
