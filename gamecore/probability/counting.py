"""Counting, and chances that are found by it."""

from fractions import Fraction
from math import comb, factorial, perm, prod
from random import Random

from gamecore.probability.making import Problem, ratio
from gamecore.probability.things import card, heaps, in_bag, some_bag, some_faces, spread
from gamecore.text import _


def product_rule(rng: Random) -> Problem:
    bag = some_bag(rng, rng.randint(2, 3), 2, 9)
    n, key = sum(bag.values()), prod(bag.values())
    task = _("Coi các thẻ đều khác nhau. Có bao nhiêu cách chọn ra mỗi loại đúng 1 thẻ?")
    explain = _(
        "Theo quy tắc nhân: {terms} = {key}.", terms=" × ".join(map(str, bag.values())), key=key
    )
    mistakes = [
        (n, _("Bạn dùng quy tắc cộng. Phải chọn đủ mọi loại, nên dùng quy tắc nhân.")),
        (comb(n, len(bag)), _("Bạn đếm cả những cách chọn có các thẻ cùng loại.")),
        (
            key * factorial(len(bag)),
            _("Bạn tính cả thứ tự. Đổi chỗ các thẻ không cho cách chọn mới."),
        ),
    ]
    return Problem(in_bag(bag, task), heaps(bag), key, explain, mistakes, chance=False)


def choosing(rng: Random) -> Problem:
    n, ordered = rng.randint(5, 10), rng.random() < 0.5
    k = rng.randint(2, 4)
    if ordered:
        task = _(
            "Có bao nhiêu cách chọn {k} trong {n} lá bài khác nhau này rồi xếp thành một hàng?"
        )
        explain = _("Có tính thứ tự, nên đó là số chỉnh hợp chập {k} của {n}: {key}.")
    else:
        task = _("Có bao nhiêu cách chọn cùng lúc {k} trong {n} lá bài khác nhau này?")
        explain = _("Không tính thứ tự, nên đó là số tổ hợp chập {k} của {n}: {key}.")
    key = perm(n, k) if ordered else comb(n, k)
    mistakes = [
        (comb(n, k), _("Bạn dùng tổ hợp. Xếp thành hàng thì có thứ tự, nên dùng chỉnh hợp.")),
        (perm(n, k), _("Bạn tính cả thứ tự. Đổi chỗ các lá không cho cách chọn mới.")),
        (n**k, _("Bạn tính như thể một lá được chọn nhiều lần.")),
        (n * k, _("Bạn nhân số lá đang có với số lá cần chọn. Hãy đếm số cách chọn từng lá.")),
        (factorial(k), _("Đó chỉ là số cách xếp các lá đã chọn xong.")),
    ]
    task, explain = task.format(n=n, k=k), explain.format(n=n, k=k, key=key)
    return Problem(task, spread(some_faces(rng, n)), key, explain, mistakes, chance=False)


def handful(rng: Random) -> Problem:
    bag, drawn = some_bag(rng, 2, 3, 7), 3
    kind, n, wanted = rng.choice(list(bag)), sum(bag.values()), rng.randint(1, 2)
    k, ways = bag[kind], comb(n, drawn)
    ours, rest = comb(k, wanted), comb(n - k, drawn - wanted)
    task = _("Rút ngẫu nhiên cùng lúc {n} thẻ. Tính xác suất có đúng {k} {card}.")
    explain = _(
        "n(Ω) = {ways}, là số tổ hợp chập {drawn} của {n}. "
        "n(A) = {ours} × {rest}. Vậy P(A) = {ratio}."
    )
    more = sum(comb(k, each) * comb(n - k, drawn - each) for each in range(wanted, drawn + 1))
    mistakes = [
        (Fraction(ours, ways), _("Bạn quên chọn nốt các thẻ thuộc loại kia.")),
        (
            Fraction(ours + rest, ways),
            _("Bạn dùng quy tắc cộng. Phải chọn đủ mọi loại, nên dùng quy tắc nhân."),
        ),
        (Fraction(more, ways), _("Bạn tính “ít nhất”, còn đề bài hỏi “có đúng”.")),
        (
            Fraction(ours * rest, perm(n, drawn)),
            _("Mẫu số của bạn tính thứ tự, còn tử số thì không."),
        ),
    ]
    task = in_bag(bag, task.format(n=drawn, k=wanted, card=card(kind)))
    facts = {"ways": ways, "drawn": drawn, "n": n, "ours": ours, "rest": rest}
    explain = explain.format(ratio=ratio(ours * rest, ways), **facts)
    return Problem(task, heaps(bag), Fraction(ours * rest, ways), explain, mistakes)
