"""The chance of one draw: by counting, by its complement, of a union, and given a condition."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from gamecore.games.jungle_speed.rules import COLOURS, FACES, FAMILIES
from gamecore.games.jungle_speed.shapes import family_name
from gamecore.games.jungle_speed.words import colour_name
from gamecore.games.tropichaos.rules import DECK, FRUIT, SEASONS, price
from gamecore.games.tropichaos.words import season_name
from gamecore.probability.making import Problem, ratio
from gamecore.probability.things import (
    animal,
    card,
    colour,
    heaps,
    in_bag,
    some_bag,
    some_faces,
    spread,
)
from gamecore.text import _


def _favourable(k: int, n: int, kinds: int) -> tuple[str, list[tuple[Fraction, str]]]:
    """Why the chance is k/n, and the usual ways to miss that."""
    explain = _("Có {n} kết quả đồng khả năng, trong đó {k} kết quả thuận lợi: {ratio}.")
    return explain.format(n=n, k=k, ratio=ratio(k, n)), [
        (Fraction(k, n - k), _("Bạn chia cho số kết quả không thuận lợi. Phải chia cho tất cả.")),
        (Fraction(1, kinds), _("Bạn coi các loại là đồng khả năng, dù số lượng khác nhau.")),
        (Fraction(n - k, n), _("Bạn đếm các kết quả không thuận lợi.")),
        (Fraction(1, n), _("Bạn mới tính một kết quả thuận lợi. Hãy đếm hết.")),
    ]


def _coloured(faces: Sequence[str]) -> str:
    return spread(faces, {face: colour_name(colour(face)) for face in faces})


def equally_likely(rng: Random) -> Problem:
    colours: list[str] = []
    while len(set(colours)) < 2:
        faces = some_faces(rng, rng.randint(5, 10))
        colours = [colour(face) for face in faces]
    wanted, n = rng.choice(colours), len(faces)
    k = colours.count(wanted)
    task = _("Úp {n} lá bài này rồi rút ngẫu nhiên 1 lá. Tính xác suất rút được lá màu {colour}.")
    task = task.format(n=n, colour=colour_name(wanted))
    return Problem(task, _coloured(faces), Fraction(k, n), *_favourable(k, n, len(set(colours))))


def classical(rng: Random) -> Problem:
    bag = some_bag(rng, rng.randint(3, len(DECK)), 2, max(DECK.values()), tuple(DECK))
    kind, n = rng.choice(list(bag)), sum(bag.values())
    task = in_bag(bag, _("Rút ngẫu nhiên 1 thẻ. Tính xác suất rút được {card}.", card=card(kind)))
    return Problem(task, heaps(bag), Fraction(bag[kind], n), *_favourable(bag[kind], n, len(bag)))


def complement(rng: Random) -> Problem:
    bag = some_bag(rng, rng.randint(3, len(DECK)), 2, max(DECK.values()), tuple(DECK))
    (kind, other), n = rng.sample(list(bag), 2), sum(bag.values())
    task = _(
        "Rút ngẫu nhiên 1 thẻ. Gọi A là biến cố “rút được {card}”. Tính xác suất biến cố đối của A."
    )
    p = Fraction(bag[kind], n)
    explain = _("P(A) = {p}, nên biến cố đối có xác suất 1 − {p} = {key}.", p=p, key=1 - p)
    mistakes = [
        (p, _("Đó là P(A). Biến cố đối là “A không xảy ra”.")),
        (
            Fraction(bag[other], n),
            _("Bạn mới tính một loại thẻ khác. Biến cố đối gồm mọi loại còn lại."),
        ),
        (1 - Fraction(1, len(bag)), _("Bạn coi các loại là đồng khả năng, dù số lượng khác nhau.")),
        (Fraction(1, 2), _("Một biến cố và biến cố đối của nó không nhất thiết đồng khả năng.")),
    ]
    return Problem(in_bag(bag, task.format(card=card(kind))), heaps(bag), 1 - p, explain, mistakes)


class TwoEvents(NamedTuple):
    """Cards on the table, of which `a` have one colour, `b` one picture, and `both` both."""

    figure: str
    words: dict[str, object]
    n: int
    a: int
    b: int
    both: int


def _two_events(rng: Random) -> TwoEvents:
    while True:
        families, colours = rng.sample(FAMILIES, 2), rng.sample(COLOURS, 3)
        among = [face for face in FACES if animal(face) in families and colour(face) in colours]
        faces = some_faces(rng, rng.randint(7, 10), among)
        a = {face for face in faces if colour(face) == colours[0]}
        b = {face for face in faces if animal(face) == families[0]}
        if a & b and a - b and b - a and len(a | b) < len(faces):
            break
    words = {
        "n": len(faces),
        "colour": colour_name(colours[0]),
        "shape": family_name(families[0][0]),
    }
    return TwoEvents(_coloured(faces), words, len(faces), len(a), len(b), len(a & b))


def union(rng: Random) -> Problem:
    figure, words, n, a, b, both = _two_events(rng)
    task = _(
        "Úp {n} lá bài này rồi rút ngẫu nhiên 1 lá. "
        "Tính xác suất lá đó có màu {colour} hoặc có hình {shape}."
    )
    key = Fraction(a + b - both, n)
    terms = f"{a}/{n} + {b}/{n} − {both}/{n} = {key}"
    explain = _("Cộng hai xác suất rồi trừ phần chung: {terms}.", terms=terms)
    mistakes = [
        (Fraction(a + b, n), _("Bạn đếm hai lần những lá thuộc cả hai biến cố.")),
        (Fraction(both, n), _("Đó là xác suất của biến cố giao: “và”, chứ không phải “hoặc”.")),
        (
            Fraction(a + b - 2 * both, n),
            _("Bạn bỏ các lá thuộc cả hai biến cố. “Hoặc” gồm cả chúng."),
        ),
        (Fraction(a * b, n * n), _("Bạn nhân hai xác suất. Biến cố hợp cần công thức cộng.")),
    ]
    return Problem(task.format(**words), figure, key, explain, mistakes)


def conditional(rng: Random) -> Problem:
    figure, words, n, a, b, both = _two_events(rng)
    task = _(
        "Úp {n} lá bài này rồi rút ngẫu nhiên 1 lá. "
        "Biết lá đó có hình {shape}, tính xác suất nó có màu {colour}."
    )
    explain = _("Chỉ xét {b} lá có hình {shape}. Trong đó có {both} lá màu {colour}: {ratio}.")
    mistakes = [
        (Fraction(both, a), _("Bạn đảo điều kiện: nhầm điều đã biết với điều cần tính.")),
        (
            Fraction(both, n),
            _("Đó là xác suất của biến cố giao. Còn phải chia cho xác suất của điều kiện."),
        ),
        (Fraction(a, n), _("Bạn chưa dùng điều đã biết. Nó làm không gian mẫu hẹp lại.")),
        (Fraction(a, b), _("Ở tử số, bạn đếm cả những lá không thỏa mãn điều kiện.")),
    ]
    explain = explain.format(b=b, both=both, ratio=ratio(both, b), **words)
    return Problem(task.format(**words), figure, Fraction(both, b), explain, mistakes)


def expectation(rng: Random) -> Problem:
    bag, season = some_bag(rng, len(FRUIT), 1, 8), rng.choice(SEASONS)
    points, n = {kind: price(kind, season) for kind in bag}, sum(bag.values())
    total = sum(points[kind] * count for kind, count in bag.items())
    task = _(
        "Rút ngẫu nhiên 1 thẻ rồi bán vào {season}, được X điểm như trong hình. Tính kì vọng E(X).",
        season=season_name(season),
    )
    terms = " + ".join(f"{points[kind]} × {count}/{n}" for kind, count in bag.items())
    share = {value: sum(bag[k] for k in bag if points[k] == value) for value in points.values()}
    mistakes: list[tuple[Fraction | int, str]] = [
        (
            Fraction(sum(points.values()), len(bag)),
            _("Bạn lấy trung bình các giá, mà chưa tính đến số thẻ mỗi loại."),
        ),
        (total, _("Đó là tổng điểm của cả túi. Còn phải chia cho số thẻ.")),
        (
            max(share, key=share.__getitem__),
            _("Đó là giá trị dễ gặp nhất, không phải giá trị trung bình."),
        ),
        (Fraction(total, len(bag)), _("Bạn chia cho số loại thẻ. Phải chia cho số thẻ.")),
    ]
    figure = heaps(bag, notes={kind: _("{n} điểm/thẻ", n=points[kind]) for kind in bag})
    key = Fraction(total, n)
    return Problem(
        in_bag(bag, task), figure, key, f"E(X) = {terms} = {key}.", mistakes, chance=False
    )
