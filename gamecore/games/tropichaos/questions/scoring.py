"""Questions on sold cards, the end and the winner, T12–T15."""

from dataclasses import replace
from random import Random

from gamecore.games.tropichaos.questions.making import (
    Draft,
    added,
    at_rest,
    choices,
    may_take,
    names_at,
    stacked,
    stated,
)
from gamecore.games.tropichaos.questions.selling import mispriced
from gamecore.games.tropichaos.rules import (
    FRUIT,
    SEASONS,
    TAKES,
    Cards,
    Sales,
    Tropichaos,
    earnings,
    score,
)
from gamecore.games.tropichaos.words import counted, season_name, stripes
from gamecore.text import _, signed


def _priced(game: Tropichaos, cards: Cards) -> bool:
    """Sold fruit is drawn without its prices, so a card of each kind must be in sight."""
    return all(card in game.market + game.hands[game.turn] for card in cards)


def pile_points(rng: Random, game: Tropichaos) -> Draft | None:
    season, pile = rng.choice(list(zip(SEASONS, game.sold[game.turn], strict=True)))
    if not (at_rest(game) and 2 <= len(pile) <= 4 and _priced(game, pile)):
        return None
    points, now = earnings(pile, season), game.track[game.marker]
    if points == earnings(pile, now):
        return None
    facts = {"cards": counted(pile), "season": season_name(season), "sum": added(pile, season)}
    wrong = [
        (
            earnings(pile, now),
            _(
                "Đó là giá mùa bây giờ. Thẻ đã bán giữ nguyên giá của mùa lúc bán: {season}.",
                **facts,
            ),
        ),
        (0, _("Sang mùa khác, thẻ đã bán không mất điểm. Chúng vẫn giữ giá {season}.", **facts)),
        *mispriced(pile, season),
    ]
    return Draft(
        _(
            "Ở vạch {stripe}, bạn có {cards} đã bán. Bây giờ những thẻ đó đáng mấy điểm?",
            stripe=stripes()[season],
            **facts,
        ),
        choices(rng, points, wrong, signed),
        _("Bán vào {season} thì giữ giá {season} đến hết ván: {sum} điểm.", **facts),
        game,
    )


def last_take(rng: Random, game: Tropichaos) -> Draft | None:
    to_go = len(game.track) - game.marker
    # One space from the end the answer is always the same, so that is asked less often.
    if to_go != rng.choice((1, 2, 2, 2)) or not may_take(game):
        return None
    slot, steps = rng.randrange(3), to_go if rng.random() < 0.35 else 1
    draws = ("season",) * steps + (rng.choice(FRUIT),)
    if not (start := stacked(game, draws)):
        return None
    end = start.play(TAKES[slot])
    if end.overstock:
        return None
    labels = {
        "over": _("Ván chơi kết thúc ngay"),
        "on": _("Cả bàn vẫn chơi tiếp"),
        "sale": _("Bán nốt rồi hết ván"),
        "refill": _("Bù Chợ xong là hết ván"),
    }
    if end.is_over:
        explain = _("Cột đánh dấu tiến {n} ô, tới ô xanh dương, nên ván kết thúc ngay.", n=steps)
        wrong = [
            ("on", _("Cột đã tới ô xanh dương. Ván dừng ngay, không ai được đi thêm.")),
            ("sale", _("Không có lần bán cuối đâu. Cột tới ô xanh dương là ván dừng ngay.")),
            ("refill", _("Cột tới ô xanh dương là dừng ngay, không rút thêm thẻ cho Chợ nữa.")),
        ]
    else:
        explain = _("Cột đánh dấu tiến 1 ô, chưa tới ô xanh dương, nên ván vẫn tiếp tục.")
        why = _("Cột mới tới ô mùa cuối cùng. Phải tới ô xanh dương thì ván mới kết thúc.")
        wrong = [
            ("over", why),
            ("sale", _("Cột chưa tới ô xanh dương, nên chưa ai phải vội bán.")),
            ("refill", _("Đúng là phải bù Chợ. Nhưng bù xong thì chơi tiếp, vì vẫn còn mùa.")),
        ]
    return Draft(
        _("{take} Chuyện gì xảy ra?", take=stated(game, slot, draws)),
        choices(rng, "over" if end.is_over else "on", wrong, labels.__getitem__),
        explain,
        start,
        [TAKES[slot]],
    )


def total(rng: Random, game: Tropichaos) -> Draft | None:
    hand, piles, fine = game.hands[game.turn], game.sold[game.turn], game.penalties[game.turn]
    sold = sum(piles, ())
    if not (at_rest(game) and hand and fine and len(sold) <= 5 and _priced(game, sold)):
        return None
    points, now, gross = game.scores()[game.turn], game.track[game.marker], score(piles, 0)
    if not sold and rng.random() < 0.75:  # these are common, and have little to work out
        return None
    facts = {"gross": gross, "fine": fine, "points": signed(points)}
    wrong = [
        (max(points, 0), _("Điểm không dừng ở 0. Bị trừ nhiều hơn điểm bán thì thành điểm âm.")),
        (gross, _("Bạn còn {fine} Thẻ trừ điểm nữa. Mỗi thẻ đó làm bạn mất 1 điểm.", **facts)),
        (points + earnings(hand, now), _("Thẻ còn trên tay chưa bán, nên không được tính điểm.")),
        (points - len(hand), _("Thẻ còn trên tay không được điểm, nhưng cũng không bị trừ điểm.")),
        (len(sold) - fine, _("Không phải thẻ nào cũng 1 điểm. Hãy tính theo giá của mùa lúc bán.")),
        (earnings(sold, now) - fine, _("Thẻ đã bán giữ giá của mùa lúc bán, không đổi theo mùa.")),
    ]
    return Draft(
        _("Nếu ván kết thúc ngay bây giờ, bạn được tất cả mấy điểm?"),
        choices(rng, points, wrong, signed),
        _(
            "Bạn bán được {gross} điểm và có {fine} Thẻ trừ điểm: {gross} − {fine} = {points}. "
            "Thẻ trên tay không tính.",
            **facts,
        ),
        game,
    )


def tie(rng: Random, game: Tropichaos) -> Draft | None:
    if not game.is_over or not (tied := _tied(rng, game)):
        return None
    names, places, points = names_at(tied), tied.places(), tied.scores()
    winner, loser = places.index(1), places.index(2)
    sold, fines = [len(sum(piles, ())) for piles in tied.sold], tied.penalties
    first, second = sorted((winner, loser))
    facts = {"winner": names[winner], "loser": names[loser], "n": sold[winner]}
    if sold[winner] != sold[loser]:
        why = _("Bằng điểm thì so số thẻ đã bán trước, chưa xét Thẻ trừ điểm hay ai đi sau.")
        explain = _(
            "Bằng điểm thì ai bán nhiều thẻ hơn sẽ thắng: {winner} bán {n}, {loser} bán {other}.",
            other=sold[loser],
            **facts,
        )
    elif fines[winner] != fines[loser]:
        why = _("Số thẻ đã bán cũng bằng nhau, nên so tiếp: ai có ít Thẻ trừ điểm hơn thì thắng.")
        explain = _("Cả hai cùng bán {n} thẻ, nhưng {winner} có ít Thẻ trừ điểm hơn.", **facts)
    else:
        why = _("Số thẻ đã bán và Thẻ trừ điểm đều bằng nhau. Khi đó người đi sau mới thắng.")
        explain = _(
            "Cả hai cùng bán {n} thẻ, bị trừ điểm như nhau, nên {winner} thắng vì đi sau.",
            **facts,
        )
    wrong: list[tuple[int | None, str]] = [
        (loser, why),
        (None, _("Trò này không có hòa. {reason}", reason=why)),
    ]
    if (last := tied.players - 1) != second:
        text = _("{who} đi cuối, nhưng ít điểm hơn. Chỉ xét tiếp giữa những người bằng điểm nhau.")
        wrong.append((last, text.format(who=names[last])))
    return Draft(
        _(
            "Thứ tự đi là: {order}. Hết ván, {first} và {second} cùng dẫn đầu với {points} điểm, "
            "vậy ai thắng?",
            order=", ".join(names),
            first=names[first],
            second=names[second],
            points=signed(points[winner]),
        ),
        choices(rng, winner, wrong, lambda seat: _("Hòa") if seat is None else names[seat]),
        explain,
        tied,
    )


def _tied(rng: Random, game: Tropichaos) -> Tropichaos | None:
    """Ties are rare, so deal the two leaders' sold cards out again until they have one.

    Each card keeps its season, and the deck stays whole.
    """
    pair = [game.places().index(place) for place in (1, 2)]
    pool = [(n, card) for seat in pair for n, pile in enumerate(game.sold[seat]) for card in pile]
    level = rng.choice(("sold", "penalties", "seat"))
    spare: Cards = ()
    if level != "sold" and len(pool) % 2:
        spare = (pool.pop()[1],)
    cut = (len(pool) - (level == "sold")) // 2
    for _deal in range(20):
        rng.shuffle(pool)
        sold, fines, base = list(game.sold), list(game.penalties), rng.randrange(2)
        rng.shuffle(pair)
        for seat, share in zip(pair, (pool[:cut], pool[cut:]), strict=True):
            sold[seat] = _piles(share)
        gross = [score(sold[seat], 0) for seat in pair]
        gap = abs(gross[0] - gross[1])
        if gap > 2 or (level != "sold" and bool(gap) != (level == "penalties")):
            continue
        for seat, points in zip(pair, gross, strict=True):
            fines[seat] = base + points - min(gross)
        tied = replace(game, sold=tuple(sold), penalties=tuple(fines), bag=game.bag + spare)
        others = [points for seat, points in enumerate(tied.scores()) if seat not in pair]
        if all(points < min(gross) - base for points in others):
            return tied
    return None


def _piles(share: list[tuple[int, str]]) -> Sales:
    return tuple(tuple(card for n, card in share if n == i) for i in range(len(SEASONS)))
