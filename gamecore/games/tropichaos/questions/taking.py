"""Questions on a turn and on what a take leads to, T4–T8."""

from collections.abc import Sequence
from itertools import groupby
from random import Random

from gamecore.games.tropichaos.questions.making import (
    Draft,
    at_rest,
    choices,
    may_take,
    names_at,
    rows,
    sales,
    stacked,
    stated,
)
from gamecore.games.tropichaos.rules import (
    DECK,
    FRUIT,
    HAND_LIMIT,
    SEASONS,
    TAKES,
    Cards,
    Tropichaos,
)
from gamecore.games.tropichaos.words import card_name, counted, season_name
from gamecore.text import _, signed


def turn_choices(rng: Random, game: Tropichaos) -> Draft | None:
    return _allowed(rng, game) if len(game.hands[game.turn]) in (0, rng.randint(1, 3)) else None


def full_hand(rng: Random, game: Tropichaos) -> Draft | None:
    # Now and then one card short, or the answer would always be the same.
    held = HAND_LIMIT - (rng.random() < 0.25)
    return _allowed(rng, game) if len(game.hands[game.turn]) == held else None


def _allowed(rng: Random, game: Tropichaos) -> Draft | None:
    if not at_rest(game):
        return None
    held = len(game.hands[game.turn])
    labels = {
        "take": _("Chỉ được lấy thẻ"),
        "sell": _("Chỉ được bán thẻ"),
        "either": _("Lấy thẻ hoặc bán"),
        "both": _("Lấy rồi bán luôn"),
        "pass": _("Được bỏ qua lượt"),
    }
    always_wrong = [
        ("both", _("Mỗi lượt chỉ làm một việc: lấy thẻ hoặc bán, không làm cả hai.")),
        ("pass", _("Trò này không có bỏ lượt. Đến lượt là bạn phải đi.")),
    ]
    if not sales(game):
        right, explain = "take", _("Bạn chưa có thẻ để bán, lại không được bỏ lượt, nên phải lấy.")
        why = _("Chỉ bán được thẻ trên tay, không bán thẻ ở Chợ. Mà tay bạn đang trống.")
        wrong = [("sell", why), ("either", _("Lấy thì được. Nhưng tay trống thì chưa bán được."))]
    elif not may_take(game):
        right, explain = "sell", _("Tay bạn đã đủ {n} thẻ, nên lượt này bạn phải bán.", n=held)
        why = _("Tay chỉ cầm được nhiều nhất {n} thẻ. Đủ rồi thì không lấy thêm được.", n=held)
        wrong = [("either", why), ("take", _("Ngược lại mới đúng: đầy tay thì không được lấy."))]
    else:
        facts = {"n": held, "limit": HAND_LIMIT}
        right = "either"
        explain = _("Bạn có {n} thẻ, chưa đủ {limit}, nên được chọn: lấy thẻ hoặc bán.", **facts)
        wrong = [
            ("take", _("Không cần chờ đầy tay hay đúng mùa. Có thẻ là bạn được bán.")),
            ("sell", _("Đủ {limit} thẻ mới bắt buộc phải bán. Bạn mới có {n} thẻ.", **facts)),
        ]
    task = _("Đến lượt bạn. Lượt này bạn được làm gì?")
    options = choices(rng, right, wrong + always_wrong, labels.__getitem__)
    return Draft(task, options, explain, game)


def market_after(rng: Random, game: Tropichaos) -> Draft | None:
    if not may_take(game):
        return None
    slot, drawn, hand = rng.randrange(3), game.bag[0], game.hands[game.turn]
    market, taken, end = game.market, game.market[slot], game.play(TAKES[slot])
    if drawn in ("season", taken) or end.overstock:
        return None
    facts = {"taken": card_name(taken), "drawn": card_name(drawn)}

    def refilled(*cards: str) -> Cards:
        return (*market[:slot], *cards, *market[slot + 1 :])

    wrong = [
        (market, _("Thẻ lên tay bạn là {taken} ở Chợ. Còn {drawn} vừa rút thì vào Chợ.", **facts)),
        (refilled(), _("Chợ không để trống. Thẻ {drawn} vừa rút được đặt vào chỗ đó.", **facts)),
        ((*market, drawn), _("Thẻ {taken} đã lên tay bạn rồi. Chợ vẫn chỉ có 3 thẻ.", **facts)),
        (
            (*(card for card in market if card != taken), drawn),
            _("Mỗi lượt chỉ lấy 1 thẻ, dù Chợ có 2 thẻ {taken}.", **facts),
        ),
        *(
            (refilled(card), _("Lấy thẻ không phải là đổi thẻ. Chỗ trống được bù bằng thẻ ở túi."))
            for card in hand
        ),
    ]
    return Draft(
        _("{take} Sau đó Chợ có những thẻ nào?", take=stated(game, slot, (drawn,))),
        rows(rng, end.market, wrong),
        _("Thẻ {taken} lên tay bạn. Thẻ {drawn} vừa rút vào đúng chỗ trống ấy.", **facts),
        game,
        [TAKES[slot]],
    )


def _whole_seasons_on(season: str, steps: int) -> str:
    return SEASONS[(SEASONS.index(season) + steps) % len(SEASONS)]


def seasons_can_be_confused(track: Sequence[str]) -> bool:
    """Somewhere on it, the key and the misreadings of `season_after` are three seasons."""
    return any(
        {_whole_seasons_on(track[start], steps), *track[start : start + steps + 2]} == set(SEASONS)
        for steps in (1, 2)
        for start in range(len(track) - steps)
    )


def season_after(rng: Random, game: Tropichaos) -> Draft | None:
    slot, steps = rng.randrange(3), rng.choice((1, 1, 2))
    draws = ("season",) * steps + (rng.choice(FRUIT),)
    if not may_take(game) or not (start := stacked(game, draws)):
        return None
    end, ahead = start.play(TAKES[slot]), game.track[game.marker :]
    if not end.season or end.overstock:
        return None
    facts = {"n": steps, "season": season_name(end.season)}
    wrong = [
        (
            _whole_seasons_on(ahead[0], steps),
            _("Mỗi Thẻ mùa vụ là 1 ô, không phải cả một mùa. Tiến {n} ô là {season}.", **facts),
        ),
        (ahead[0], _("Cột không đứng yên: nó tiến ngay {n} ô, sang {season}.", **facts)),
        (ahead[1], _("Thẻ mùa vụ nào cũng được tính. Cột tiến {n} ô, tới {season}.", **facts)),
        *(
            (season, _("Thẻ trái cây không làm cột tiến. Cột chỉ tiến {n} ô: {season}.", **facts))
            for season in ahead[steps + 1 : steps + 2]
        ),
    ]
    return Draft(
        _("{take} Hết lượt của bạn thì đang là mùa nào?", take=stated(game, slot, draws)),
        choices(rng, end.season, wrong, season_name),
        _("Rút phải {n} Thẻ mùa vụ, nên cột đánh dấu tiến {n} ô. Ô đó là {season}.", **facts),
        start,
        [TAKES[slot]],
    )


def season_cards_left(rng: Random, game: Tropichaos) -> Draft | None:
    if not at_rest(game) or game.marker < 2:
        return None
    deck, left, fruit = DECK["season"], game.bag.count("season"), DECK["kiwi"]
    changes = len(list(groupby(game.track[: game.marker + 1]))) - 1
    facts = {"n": game.marker, "deck": deck, "left": left}
    wrong = [
        (deck, _("Thẻ mùa vụ đã rút thì để riêng ra, không bỏ lại vào túi.")),
        (deck - changes, _("Mỗi ô ứng với 1 Thẻ mùa vụ, kể cả khi mùa chưa đổi.")),
        (game.marker, _("Đó là số thẻ đã rút ra. Lúc đầu túi có {deck} Thẻ mùa vụ.", **facts)),
        (left - 1, _("Cột đứng sẵn ở ô S từ đầu, nên ô đó không tốn Thẻ mùa vụ nào.")),
        (
            fruit - game.marker,
            _(
                "{fruit} là số thẻ của một loại quả. Thẻ mùa vụ chỉ có {deck}.",
                fruit=fruit,
                **facts,
            ),
        ),
    ]
    return Draft(
        _("Từ đầu ván, cột đánh dấu đã tiến {n} ô. Trong túi còn mấy Thẻ mùa vụ?", **facts),
        choices(rng, left, wrong, signed),
        _("Cột tiến {n} ô là đã rút ra {n} thẻ. Túi còn {deck} − {n} = {left} thẻ.", **facts),
        game,
    )


def _pair(game: Tropichaos) -> str | None:
    """The fruit that the market has two of, if a take is allowed."""
    pairs = [card for card in game.market if game.market.count(card) == 2]
    return pairs[0] if pairs and may_take(game) else None


def _slot(rng: Random, game: Tropichaos, pair: str, risk: float) -> int:
    """With chance `risk`, the take that leaves the pair."""
    odd = next(slot for slot, card in enumerate(game.market) if card != pair)
    return odd if rng.random() < risk else game.market.index(pair)


def who_is_fined(rng: Random, game: Tropichaos) -> Draft | None:
    if not (pair := _pair(game)):
        return None
    slot = _slot(rng, game, pair, 0.7)
    drawn = pair if rng.random() < 0.8 else rng.choice(FRUIT)
    if not (start := stacked(game, (drawn,))):
        return None
    end, me, following = start.play(TAKES[slot]), game.turn, (game.turn + 1) % game.players
    seats = tuple(range(game.players))
    fined = tuple(seat for seat in seats if end.penalties[seat] > start.penalties[seat])
    names = names_at(game)
    labels = {(): _("Không ai"), (me,): names[me], (following,): names[following]}
    labels[seats] = _("Cả bàn")
    facts = {"cards": counted(end.market), "who": names[following]}
    wrong: list[tuple[tuple[int, ...], str]]
    if fined:
        explain = _("Chợ có {cards}: tồn kho! Bạn vừa lấy thẻ, nên bạn bị trừ điểm.", **facts)
        wrong = [
            ((), _("Dù chỉ là rút không may, Chợ có {cards} thì bạn vẫn bị trừ điểm.", **facts)),
            ((following,), _("{who} chưa đi nên không bị. Người vừa lấy thẻ mới bị trừ.", **facts)),
            (seats, _("Tồn kho không phạt cả bàn. Chỉ người vừa lấy thẻ bị trừ điểm.")),
        ]
    else:
        explain = _("Chợ có {cards}, chưa phải 3 thẻ giống nhau, nên không tồn kho.", **facts)
        wrong = [
            ((me,), _("Thẻ bạn đã lấy thì không tính. Chỉ đếm 3 thẻ đang nằm ở Chợ.")),
            ((following,), _("{who} chưa lấy thẻ nào, nên không thể bị trừ điểm.", **facts)),
            (seats, _("Không bao giờ cả bàn cùng bị trừ điểm.")),
        ]
    return Draft(
        _("{take} Ai phải nhận Thẻ trừ điểm?", take=stated(game, slot, (drawn,))),
        choices(rng, fined, wrong, labels.__getitem__),
        explain,
        start,
        [TAKES[slot]],
    )


def risky_draw(rng: Random, game: Tropichaos) -> Draft | None:
    if not (pair := _pair(game)):
        return None
    slot = _slot(rng, game, pair, 0.7)
    starts = [start for fruit in FRUIT if (start := stacked(game, (fruit,)))]
    if len(starts) < len(FRUIT):
        return None
    ends = {start.bag[0]: start.play(TAKES[slot]) for start in starts}
    right = next((fruit for fruit in FRUIT if ends[fruit].overstock), None)
    left = counted(game.market[:slot] + game.market[slot + 1 :])
    facts = {"left": left, "taken": card_name(game.market[slot]), "pair": card_name(pair)}
    wrong: list[tuple[str | None, str]] = [
        (None, _("Lấy xong, Chợ vẫn còn {left}. Chỉ cần thêm 1 thẻ cùng loại là tồn kho.", **facts))
    ]
    for fruit, end in ends.items():
        if fruit == game.market[slot]:
            why = _("Thẻ đã lên tay thì không tính nữa. Chợ sẽ có {cards}, chưa tồn kho.")
        else:
            why = _("Khi đó Chợ có {cards}. Phải là 3 thẻ giống nhau mới tồn kho.")
        wrong.append((fruit, why.format(cards=counted(end.market))))
    if right:
        explain = _("Lấy xong, Chợ còn {left}. Thêm 1 {pair} nữa là 3 thẻ giống nhau.", **facts)
    else:
        explain = _("Lấy xong, Chợ còn {left}, khác loại nhau. Rút gì cũng không sao.", **facts)
    return Draft(
        _("Bạn lấy 1 {taken} ở Chợ. Rút từ túi ra quả nào thì Chợ bị tồn kho?", **facts),
        choices(rng, right, wrong, lambda fruit: card_name(fruit) if fruit else _("Không quả nào")),
        explain,
        game,
    )


def swap(rng: Random, game: Tropichaos) -> Draft | None:
    if not game.overstock:
        return None
    move = rng.choice(game.legal_moves())
    facts = {"mine": card_name(move.words[0]), "fruit": card_name(game.overstock)}
    labels = {
        "swap": _("Đổi 1 {mine} lấy 1 {fruit}", **facts),
        "same": _("Đổi 1 {fruit} lấy 1 {fruit}", **facts),
        "all": _("Đổi 1 {mine} lấy 3 {fruit}", **facts),
        "draw": _("Đổi 1 {mine} lấy thẻ ở túi", **facts),
        "take": _("Lấy thêm 1 {fruit} ở Chợ", **facts),
        "bag": _("Bỏ 1 {fruit} ở Chợ vào túi", **facts),
        "redraw": _("Rút lại cả 3 thẻ ở Chợ"),
    }
    wrong = [
        ("all", _("Chỉ đổi 1 thẻ lấy 1 thẻ thôi. Hai thẻ {fruit} kia vẫn ở Chợ.", **facts)),
        ("draw", _("Bạn đổi với Chợ, không đổi với túi. Thẻ nhận về là 1 {fruit}.", **facts)),
        ("take", _("Bạn không được lấy thêm. Phải đặt 1 thẻ khác loại ra Chợ để đổi.")),
        ("bag", _("Không thẻ nào quay lại túi. Bạn phải đổi bằng 1 thẻ khác loại trên tay.")),
        ("redraw", _("Chỉ rút lại lúc bày Chợ đầu ván. Giữa ván, bạn phải đổi 1 thẻ trên tay.")),
    ]
    if game.overstock in game.hands[game.turn]:
        wrong.append(("same", _("Đổi vậy thì Chợ vẫn có 3 {fruit}. Phải đổi khác loại.", **facts)))
    return Draft(
        _("Bạn vừa làm Chợ tồn kho và đã nhận Thẻ trừ điểm. Bây giờ làm gì là đúng luật?"),
        choices(rng, "swap", wrong, labels.__getitem__),
        _("Bạn đặt 1 {mine} ra Chợ và nhận về 1 {fruit}. Thế là Chợ lại có 2 loại quả.", **facts),
        game,
        [move],
    )
