"""Questions on prices and on what may be sold, T9–T11."""

from collections.abc import Iterator
from random import Random

from gamecore.drawing.ask import Option
from gamecore.engine import Move
from gamecore.games.tropichaos.questions.making import (
    Draft,
    added,
    at_rest,
    choices,
    sales,
)
from gamecore.games.tropichaos.rules import (
    PRICES,
    SEASONS,
    Cards,
    Tropichaos,
    earnings,
    sale_sizes,
)
from gamecore.games.tropichaos.words import card_name, counted, season_name
from gamecore.text import _, signed


def mispriced(cards: Cards, season: str) -> Iterator[tuple[int, str]]:
    """What `cards`, sold in `season`, seem to earn to someone who misreads the prices."""
    facts = {"season": season_name(season), "sum": added(cards, season)}
    yield len(cards), _("Đó là số thẻ. Hãy cộng giá {season} của từng thẻ: {sum}.", **facts)
    for other in SEASONS:
        why = _("Đó là giá {other}. Bán vào {season} thì được {sum} điểm.")
        yield earnings(cards, other), why.format(other=season_name(other), **facts)
    yield (
        sum(max(PRICES[card]) for card in cards),
        _("Không phải mùa nào quả cũng đắt. Giá {season} là {sum} điểm.", **facts),
    )
    yield (
        earnings(dict.fromkeys(cards), season),
        _("Các thẻ giống nhau cũng được tính điểm từng thẻ một: {sum}.", **facts),
    )


def sale_points(rng: Random, game: Tropichaos) -> Draft | None:
    if not (moves := [move for move in sales(game) if len(move.words) > 1]):
        return None
    move, season = rng.choice(moves), game.track[game.marker]
    points = game.play(move).scores()[game.turn] - game.scores()[game.turn]
    facts = {"cards": counted(move.words), "season": season_name(season)}
    return Draft(
        _("Bạn bán {cards} ngay bây giờ. Lần bán này được mấy điểm?", **facts),
        choices(rng, points, mispriced(move.words, season), signed),
        _("Đang là {season}, nên {cards} được {sum} điểm.", sum=added(move.words, season), **facts),
        game,
        [move],
    )


def best_season(rng: Random, game: Tropichaos) -> Draft | None:
    hand = game.hands[game.turn]
    worst, second, best = sorted(SEASONS, key=lambda season: earnings(hand, season))
    if not at_rest(game) or len(hand) < 2 or earnings(hand, best) == earnings(hand, second):
        return None
    # A pomegranate nearly always means autumn, so most hands with one are passed over.
    if best == "autumn" and rng.random() < 0.75:
        return None
    why = _("Đừng chỉ nhìn một thẻ, hãy cộng cả tay. Bán vào {season} chỉ được {sum} điểm.")
    wrong = [(s, why.format(season=season_name(s), sum=added(hand, s))) for s in (worst, second)]
    return Draft(
        _("Bán hết các thẻ đang có trên tay vào mùa nào thì bạn được nhiều điểm nhất?"),
        choices(rng, best, wrong, season_name),
        _(
            "Vào {season}, {cards} được {sum} điểm. Hai mùa kia chỉ được {second} và {worst} điểm.",
            season=season_name(best),
            cards=counted(hand),
            sum=added(hand, best),
            second=earnings(hand, second),
            worst=earnings(hand, worst),
        ),
        game,
    )


def _sizes(held: int) -> str:
    if held % 2:
        return _("Bạn có {n} thẻ, là số lẻ, nên phải bán cả {n}.", n=held)
    text = _("Bạn có {n} thẻ, là số chẵn, nên bán {half} thẻ hoặc bán cả {n}.")
    return text.format(n=held, half=min(sale_sizes(held)))


def may_sell_odd(rng: Random, game: Tropichaos) -> Draft | None:
    return _may_sell(rng, game) if len(game.hands[game.turn]) in (3, 5) else None


def may_sell_even(rng: Random, game: Tropichaos) -> Draft | None:
    # Any part of two cards may be sold, so four are asked about more often.
    return _may_sell(rng, game) if len(game.hands[game.turn]) == rng.choice((2, *[4] * 9)) else None


def _may_sell(rng: Random, game: Tropichaos) -> Draft | None:
    if not at_rest(game):
        return None
    hand = game.hands[game.turn]
    held = len(hand)
    barred = [size for size in range(1, held) if size not in sale_sizes(held)]
    size = rng.choice(barred if barred and rng.random() < 0.55 else sorted(sale_sizes(held)))
    cards = tuple(sorted(rng.sample(hand, size)))
    allowed = Move("sell", cards) in game.legal_moves()
    if not allowed and held % 2:
        why = _("Tay có số thẻ lẻ thì không chia đôi được, nên không được giữ lại thẻ nào.")
    elif not allowed:
        why = _("Không phải muốn bán mấy thẻ cũng được: chỉ bán đúng một nửa, hoặc bán hết.")
    elif size < held:
        why = _("Tay có số thẻ chẵn thì không cần bán hết. Bạn được tự chọn một nửa để bán.")
    else:
        why = _("Bán hết thì luôn được, dù là quả gì, mùa nào, số thẻ chẵn hay lẻ.")
    options = [
        Option(label, yes == allowed, "" if yes == allowed else why)
        for yes, label in ((True, _("Được bán")), (False, _("Không được")))
    ]
    rng.shuffle(options)
    facts = {"rule": _sizes(held), "n": size}
    if allowed:
        explain = _("{rule} Vậy bán {n} thẻ là đúng luật.", **facts)
    else:
        explain = _("{rule} Vậy không được bán {n} thẻ.", **facts)
    task = _("Lượt này bạn muốn bán đúng {cards}. Có được không?", cards=counted(cards))
    return Draft(task, options, explain, game, [Move("sell", cards)] if allowed else [])


def smallest_odd_sale(rng: Random, game: Tropichaos) -> Draft | None:
    return _smallest_sale(rng, game) if len(game.hands[game.turn]) in (3, 5) else None


def smallest_even_sale(rng: Random, game: Tropichaos) -> Draft | None:
    return _smallest_sale(rng, game) if len(game.hands[game.turn]) == 4 else None


def _smallest_sale(rng: Random, game: Tropichaos) -> Draft | None:
    hand = game.hands[game.turn]
    kind, held = rng.choice(hand), len(hand)
    wanted = hand.count(kind)
    if not at_rest(game) or wanted == held:
        return None
    enough = [move for move in sales(game) if move.words.count(kind) == wanted]
    move = min(enough, key=lambda move: len(move.words))
    size = len(move.words)
    if size < held and rng.random() < 0.6:  # or half would nearly always be the answer
        return None
    facts = {"fruit": card_name(kind), "rule": _sizes(held), "n": wanted}
    if held % 2:
        half = _("Số lẻ không chia đôi được, cũng không làm tròn. {rule}", **facts)
    else:
        half = _("Bán một nửa thì chưa hết {n} thẻ {fruit}, nên bạn phải bán cả tay.", **facts)
    wrong = [
        (wanted, _("Bạn không được tách riêng {n} thẻ {fruit} ra bán. {rule}", **facts)),
        (held // 2, half),
        ((held + 1) // 2, _("Bán quá nửa một chút cũng không được. {rule}", **facts)),
        (held, _("Không cần bán cả tay đâu. {rule}", **facts)),
        (1, _("Không phải lúc nào cũng được bán từng thẻ một. {rule}", **facts)),
    ]
    # Asked both ways round, so that the key is not always the largest number.
    if rng.random() < 0.5:
        task = _("Lượt này bạn muốn bán hết {fruit} trên tay. Bạn phải bán ít nhất mấy thẻ?")
        options = choices(rng, size, wrong, signed)
    else:
        task = _("Lượt này bạn muốn bán hết {fruit} trên tay. Bạn giữ lại được nhiều nhất mấy thẻ?")
        options = choices(rng, size, wrong, lambda sold: signed(held - sold))
    explain = _(
        "{rule} Muốn hết {fruit}, bạn bán {size} thẻ và còn lại {kept} thẻ.",
        size=size,
        kept=held - size,
        **facts,
    )
    return Draft(task.format(**facts), options, explain, game, [move])
