"""Tropichaos in words: its things, what a move did, and why one is refused."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gamecore.drawing import Line
from gamecore.engine import Event, IllegalMove, Move
from gamecore.games.tropichaos.rules import (
    SEASONS,
    TropichaosView,
    earnings,
    price,
    sale_sizes,
    standings,
)
from gamecore.text import _, counting, listing, sentence


def card_name(card: str) -> str:
    return {
        "kiwi": _("kiwi"),
        "mango": _("xoài"),
        "pomegranate": _("lựu"),
        "season": _("Thẻ mùa vụ"),
        "back": _("thẻ úp"),
    }[card]


def season_name(season: str | None) -> str:
    names = {"spring": _("mùa xuân"), "summer": _("mùa hè"), "autumn": _("mùa thu")}
    return names[season] if season in names else _("ô xanh dương")


def counted(cards: Iterable[str]) -> str:
    """Such as "2 kiwi và 1 xoài"."""
    texts = {
        "kiwi": _("{n} kiwi"),
        "mango": _("{n} xoài"),
        "pomegranate": _("{n} lựu"),
        "season": _("{n} Thẻ mùa vụ"),
        "back": _("{n} thẻ úp"),
    }
    parts = [texts[card].format(n=count) for card, count in sorted(Counter(cards).items())]
    return listing(parts) if parts else _("không có thẻ nào")


def price_sum(cards: Sequence[str], season: str) -> str:
    """Such as "2 + 1 = 3"."""
    terms, total = " + ".join(str(price(card, season)) for card in cards), earnings(cards, season)
    return counting(total, f"{terms} = {total}" if len(cards) > 1 else terms)


def move_name(move: Move, view: TropichaosView) -> str:
    if move.verb == "take":
        return _("lấy {fruit}", fruit=card_name(view.market[int(move.words[0])]))
    if move.verb == "swap":
        return _("đổi {fruit} ra Chợ", fruit=card_name(move.words[0]))
    return _("bán {cards}", cards=counted(move.words))


def describe(view: TropichaosView) -> str:
    return _(
        "{season}. Chợ: {market}. Trên tay: {hand}.",
        season=sentence(season_name(view.season)),
        market=", ".join(map(card_name, view.market)),
        hand=counted(view.hand),
    )


def tell(
    events: Sequence[Event], before: TropichaosView, view: TropichaosView, names: Sequence[str]
) -> Iterator[Line]:
    for event in events:
        yield Line(sentence(_told(event, view, names[event.seat])), event.rule)
    if view.final_sold and (tie := tie_break(view, names)):
        yield tie


def _told(event: Event, view: TropichaosView, who: str) -> str:
    fruit = card_name(event.cards[0]) if event.cards else ""
    match event.kind:
        case "take":
            return _("{who} lấy 1 thẻ {fruit} ở Chợ.", who=who, fruit=fruit)
        case "refill":
            return _("Rút từ túi ra 1 thẻ {fruit}, đặt vào Chợ.", fruit=fruit)
        case "season":
            return _season_card(view.track, event.value or 0)
        case "overstock":
            text = _("Tồn kho! Chợ có 3 thẻ {fruit}, nên {who} nhận 1 Thẻ trừ điểm.")
            return text.format(who=who, fruit=fruit)
        case "swap-out":
            return _("{who} đặt 1 thẻ {fruit} ra Chợ.", who=who, fruit=fruit)
        case "swap-in":
            return _("Đổi lại, {who} nhận 1 thẻ {fruit}.", who=who, fruit=fruit)
        case "sell":
            return _sale(event, view.track[view.marker], who)
        case "end":
            return _("Ván chơi kết thúc ngay. Thẻ còn trên tay không được tính điểm.")
    return _("Túi đã hết thẻ, nên ván chơi kết thúc.")


def _season_card(track: Sequence[str], marker: int) -> str:
    if marker == len(track):
        return _("Rút phải Thẻ mùa vụ: cột đánh dấu tiến tới ô xanh dương.")
    season = season_name(track[marker])
    if track[marker] == track[marker - 1]:
        return _("Rút phải Thẻ mùa vụ: cột đánh dấu tiến 1 ô, vẫn là {season}.", season=season)
    return _("Rút phải Thẻ mùa vụ: cột đánh dấu tiến 1 ô, sang {season}.", season=season)


def _sale(event: Event, season: str, who: str) -> str:
    if event.value is None:
        text = _("{who} bán {n} thẻ, úp vào vạch {season}.")
        return text.format(who=who, n=len(event.cards), season=season_name(season))
    return _(
        "{who} bán {cards} vào {season}, được {points} điểm.",
        who=who,
        cards=counted(event.cards),
        season=season_name(season),
        points=price_sum(event.cards, season),
    )


def tie_break(view: TropichaosView, names: Sequence[str]) -> Line | None:
    """What parted the first two at the end, if points did not (T15)."""
    keys = standings(view.final_sold or (), view.penalties)
    first, second = sorted(keys)[:2]
    level = next(index for index in range(len(first)) if first[index] != second[index])
    reasons = (
        _("Bằng điểm nhau, nhưng {who} thắng vì bán được nhiều thẻ hơn."),
        _("Bằng điểm, bằng cả số thẻ đã bán, nhưng {who} thắng vì có ít Thẻ trừ điểm hơn."),
        _("Mọi thứ đều bằng nhau, nên {who} thắng vì đi sau."),
    )
    return Line(reasons[level - 1].format(who=names[keys.index(first)]), "T15") if level else None


def refuse(error: IllegalMove, view: TropichaosView, names: Sequence[str]) -> str:
    return {
        "the game is over": _("Ván chơi đã kết thúc, nên không ai được lấy hay bán nữa."),
        "swap first": _("Chợ đang tồn kho {fruit}. Bạn phải đổi trước: chạm một thẻ khác loại."),
        "swap another kind": _("Đổi {fruit} thì Chợ vẫn có 3 thẻ {fruit}. Hãy chọn loại quả khác."),
        "no overstock": _("Chợ không tồn kho, nên bạn không được đổi thẻ."),
        "not in the hand": _("Trên tay bạn không có đủ những thẻ đó."),
        "a full hand must sell": _("Tay bạn đã đủ {n} thẻ, nên lượt này bạn phải bán."),
        "an empty hand must take": _("Bạn chưa có thẻ nào để bán, nên phải lấy 1 thẻ ở Chợ."),
        "sell all": _("Bạn có {n} thẻ, là số lẻ, nên phải bán cả {n}."),
        "sell all or half": _("Bạn có {n} thẻ, là số chẵn, nên bán {half} thẻ hoặc bán cả {n}."),
    }[error.reason].format(
        n=len(view.hand),
        half=min(sale_sizes(len(view.hand)), default=0),
        fruit=card_name(view.market[0]),
    )


def impossible() -> dict[str, str]:
    """For a lesson's author, by the codes that `positions` gives."""
    return {
        "players": _(
            "Bàn có từ {low} đến {high} người, nhưng `hand` và `others` đang cho {size} người."
        ),
        "hand size": _(
            "Mỗi người cầm nhiều nhất {high} thẻ, nhưng `hand` hoặc `others` đang có {size} thẻ."
        ),
        "market size": _("Chợ (`market`) phải có đúng 3 thẻ."),
        "market kinds": _("Chợ (`market`) phải có ít nhất 2 loại quả."),
        "season or marker": _("Chỉ ghi `season` hoặc `marker`, không ghi cả hai."),
        "sales": _('Trong `sold`, mỗi ghế có dạng {{"spring": "kiwi kiwi"}}.'),
    }


def how_to_move() -> str:
    return _("Hãy chạm vào những thẻ bạn muốn bán, rồi mới bấm Bán.")


def stripes() -> dict[str, str]:
    return dict(zip(SEASONS, (_("Xuân"), _("Hè"), _("Thu")), strict=True))
