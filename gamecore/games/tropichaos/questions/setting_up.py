"""Questions on the deck and the set-up, T1–T3."""

from random import Random

from gamecore.drawing import seat_names
from gamecore.games.tropichaos.questions.making import Draft, at_rest, choices, rows
from gamecore.games.tropichaos.rules import DECK, FRUIT, Tropichaos, starting_cards, valid_market
from gamecore.games.tropichaos.words import card_name, counted
from gamecore.text import _, listing, sentence, signed


def unseen_fruit(rng: Random, game: Tropichaos) -> Draft | None:
    kind = rng.choice(FRUIT)
    sold = sum(game.sold[game.turn], ()).count(kind)
    seen = (*game.market, *game.hands[game.turn]).count(kind) + sold
    if not at_rest(game) or not 2 <= seen <= 6:
        return None
    deck, seasons, cards = DECK[kind], DECK["season"], sum(DECK.values())
    facts = {"fruit": card_name(kind), "n": deck, "seasons": seasons, "cards": cards, "seen": seen}
    wrong = [
        (seasons - seen, _("{seasons} là số Thẻ mùa vụ. Mỗi loại quả có tới {n} thẻ.", **facts)),
        (deck, _("{n} là số thẻ {fruit} của cả bộ. Hãy trừ đi những thẻ bạn đang thấy.", **facts)),
        (
            cards // len(FRUIT) - seen,
            _("Bộ {cards} thẻ có cả {seasons} Thẻ mùa vụ, nên mỗi loại quả chỉ có {n}.", **facts),
        ),
        (deck - seen + sold, _("Bạn nhớ đếm cả những thẻ {fruit} mình đã bán nhé.", **facts)),
        (seen, _("Đó là số thẻ bạn đang thấy. Cả bộ có {n} thẻ {fruit}, hãy trừ đi nhé.", **facts)),
    ]
    return Draft(
        _(
            "Hãy đếm {fruit} ở Chợ, trên tay bạn và trong số thẻ bạn đã bán. "
            "Ngoài số đó, cả bộ còn mấy thẻ {fruit} nữa?",
            **facts,
        ),
        choices(rng, deck - seen, wrong, signed),
        _(
            "Cả bộ có {n} thẻ {fruit}. Bạn thấy {seen} thẻ, nên còn {n} − {seen} = {left}.",
            left=deck - seen,
            **facts,
        ),
        game,
    )


def opening_market(rng: Random, game: Tropichaos) -> Draft | None:
    if not valid_market(game.market):
        return None
    one, two, three = rng.sample(FRUIT, 3)
    mixed = [one, rng.choice((one, two)), "season"]
    rng.shuffle(mixed)
    wrong = [
        ((three,) * 3, _("Ba thẻ giống nhau thì phải rút lại. Chợ cần có ít nhất 2 loại quả.")),
        (tuple(mixed), _("Thẻ mùa vụ không nằm ở Chợ. Hãy bỏ nó lại vào túi và rút thẻ khác.")),
        (
            rng.choice([(two, three), (two, one, three, one)]),
            _("Đủ loại quả rồi, nhưng Chợ phải có đúng 3 thẻ, dù bàn có mấy người."),
        ),
    ]
    return Draft(
        _("Bạn đang bày Chợ cho ván mới có {n} người. Chợ nào đúng luật?", n=game.players),
        rows(rng, game.market, wrong),
        _(
            "Chợ này có {cards}: đúng 3 thẻ trái cây, và có ít nhất 2 loại quả.",
            cards=counted(game.market),
        ),
    )


def starters(rng: Random, game: Tropichaos) -> Draft | None:
    seats = tuple(range(game.players))
    names = rng.sample(seat_names(8, None), game.players)
    right = tuple(seat for seat in seats if starting_cards(game.players)[seat])

    def label(group: tuple[int, ...]) -> str:
        return listing(names[seat] for seat in group) if group else _("Không ai cả")

    wrong = [
        (seats[: len(right)], _("Đi trước đã là lợi thế rồi. Thẻ rút sẵn là để bù cho ai đi sau.")),
        (seats[-1:], _("Bàn có từ 3 người thì cả hai người đi cuối đều được rút sẵn.")),
        (seats[-2:], _("Bàn chỉ có 2 người thì người đi trước không được rút sẵn.")),
        (seats[1:], _("Không phải ai đi sau cũng được. Chỉ hai người đi cuối mới được rút sẵn.")),
        (seats, _("Ván này không chia thẻ cho cả bàn. Chỉ hai người đi cuối mới được rút sẵn.")),
        ((), _("Không phải ai cũng bắt đầu tay không. Ai đi cuối thì được rút sẵn 1 thẻ.")),
    ]
    if len(right) == 1:
        explain = _("Bàn có 2 người, nên chỉ {who} được rút sẵn 1 thẻ, vì đi sau.")
    else:
        explain = _("{who} là hai người đi cuối, nên mỗi người được rút sẵn 1 thẻ.")
    return Draft(
        _(
            "Ván mới có thứ tự đi là: {order}. Ai được rút sẵn 1 thẻ trái cây?",
            order=", ".join(names),
        ),
        choices(rng, right, wrong, label),
        sentence(explain.format(who=label(right))),
    )
