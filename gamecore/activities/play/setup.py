"""Choosing who plays, and how."""

from gamecore.activities import STAY, Input, Mode
from gamecore.activities.play.match import NAME_LIMIT, Player, clean_name, names_of
from gamecore.activities.play.realtime import KEYS, MINUTES
from gamecore.drawing import render
from gamecore.games import LEVELS, box_of
from gamecore.text import _


def level_names() -> dict[str, str]:
    return dict(zip(LEVELS, (_("Máy mới tập"), _("Máy chơi khá"), _("Máy chơi giỏi")), strict=True))


class SetUp(Mode):
    def __init__(self, game: str) -> None:
        box = box_of(game)
        self.kit, self.playing, self.settings = box.kit(), box.playing(), box.settings
        self.race = box.in_real_time() if box.in_real_time else None
        self.players = [Player(), Player(bot="easy")]
        self.minutes: int | None = MINUTES
        self.timed = True
        self.can_go_back = False

    def read_names(self, given: Input) -> None:
        for seat, player in enumerate(self.players):
            if not player.bot:
                name = clean_name(given.fields.get(f"name-{seat}", player.name))
                self.players[seat] = Player(name)

    def on_seats(self, count: str, given: Input) -> str:
        level = next((player.bot for player in reversed(self.players) if player.bot), "easy")
        self.players = (self.players + [Player(bot=level)] * int(count))[: int(count)]
        return STAY

    def on_seat(self, choice: str, given: Input) -> str:
        seat, who = choice.split()
        kept = self.players[int(seat)].name
        self.players[int(seat)] = Player(kept) if who == "person" else Player(bot=who)
        return STAY

    def on_set(self, how: str, given: Input) -> str:
        self.settings = self.playing.change(self.settings, how)
        return STAY

    def on_minutes(self, minutes: str, given: Input) -> str:
        self.minutes = int(minutes) or None
        return STAY

    def on_timed(self, answer: str, given: Input) -> str:
        self.timed = answer == "yes"
        return STAY

    def problem(self) -> str:
        people = sum(not player.bot for player in self.players)
        if self.race and people > len(KEYS):
            return _(
                "Một máy chỉ đủ chỗ cho {n} người. Hãy để máy chơi các ghế còn lại.", n=len(KEYS)
            )
        return "" if people else _("Cần ít nhất một ghế có người chơi.")

    def draw(self) -> str:
        usual = names_of([Player(bot=player.bot) for player in self.players])
        context = {"usual": usual, "levels": level_names(), "name_limit": NAME_LIMIT}
        return render("activities/play/setup", form=self, **context)
