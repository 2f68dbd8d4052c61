"""What the teacher should do next in this period, and why.

It is worked out for every drawing, so it reads the counts that the open tab has just made. Pupils
can change it under the teacher's finger, so what they bring up never costs anyone their work: it
turns to a screen, or it asks first.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from gameclass.boxes import BoxesStage
from gameclass.lesson import LessonStage
from gameclass.panel import Panel
from gameclass.panels.boxes import Boxes
from gameclass.panels.quiz import Quiz
from gameclass.panels.tables import Tables
from gameclass.panels.teaching import Teaching
from gameclass.quiz import QuizStage
from gameclass.room import Room
from gameclass.tables import TablesStage
from gameclass.vote import VoteStage
from gamecore.labs import Draws
from gamecore.text import _, decimal

WRAP_UP = "results", "homework"  # the tabs of a period's last part
MOST, MANY = 0.8, 0.25  # shares of the class: enough to go on; stuck enough to stop for


class Action(NamedTuple):
    reason: str  # with counts, and never a name or a mark
    label: str = ""  # empty if it is to wait, or to use the screen's own main button
    go: str = ""  # a tab, and perhaps a press to make there
    hint: str = ""
    share: float | None = None  # how far the class has got
    due: bool = True  # else the button is there, but it is better to wait

    @property
    def mood(self) -> str:
        return "glad" if (self.share or 0) >= MOST else "calm"


def next_action(panel: Panel, waiting: int, has_main: bool) -> Action:
    """So many are `waiting` to be let in, and the panel may have drawn a main button of its own."""
    room, stage, tab, seen = panel.room, panel.room.stage, panel.console.tab, panel.console.seen
    if tab == "classes":
        return _choosing_a_class(room, seen)
    if isinstance(boxes := panel.inner, Boxes) and not room.paused:
        return _with_boxes(boxes, has_main)
    if has_main and not (waiting and tab == "pupils"):
        return _filling_in(room, tab, seen)
    if tab in WRAP_UP and _may_wrap_up(room, seen):
        return _wrapping_up(room)
    if room.paused and not has_main:
        hint = _("Máy của các em đang chờ thầy cô.")
        return Action(_("Lớp đang tạm dừng"), _("Cho lớp làm tiếp"), f"{tab} paused no", hint)
    if waiting:
        label = "" if has_main else _("Xem ai đang chờ")
        hint = _("Thầy cô đồng ý thì mới vào được.")
        return Action(_("{n} em chờ vào lớp", n=waiting), label, "pupils", hint)
    if tab == "welcome":
        return _joining(room, seen)
    if isinstance(panel, Teaching) and isinstance(stage, LessonStage):
        return _in_a_lesson(room, stage, panel, seen)
    if isinstance(panel, Quiz) and isinstance(stage, QuizStage):
        return _in_a_quiz(stage, *panel.finished)
    if isinstance(panel, Tables) and isinstance(stage, TablesStage):
        return _at_tables(stage, panel.private, panel.showing.reviewed)
    return _way_back(room, reached(room, seen))


def reached(room: Room, seen: Sequence[str]) -> str:
    """The tab that the period has got to."""
    if seen and seen[-1] in WRAP_UP and _may_wrap_up(room, seen):
        return seen[-1]
    # Pupils have a lesson from the moment that they join, so only the teacher can have begun it.
    if isinstance(room.stage, LessonStage):
        return "lesson" if "lesson" in seen else "welcome"
    return room.stage.tab


def _may_wrap_up(room: Room, seen: Sequence[str]) -> bool:
    """Not before anything is taught: a period may well open with marking the last homework."""
    if isinstance(room.stage, LessonStage):
        return "lesson" in seen or _has_set(room, "own", "together", "home")
    return not _running(room)


def _running(room: Room) -> bool:
    """Whether a quiz or a round has yet to end. A lesson has no end to wait for."""
    if isinstance(stage := room.stage, TablesStage):
        return not stage.is_over
    if isinstance(stage, BoxesStage):
        return not stage.places
    return not stage.state.ended if isinstance(stage, QuizStage) else isinstance(stage, VoteStage)


def _choosing_a_class(room: Room, seen: Sequence[str]) -> Action:
    reason = f"{room.period.title} · {room.name}"
    hint = _("Dạy lớp khác thì chọn ở bên dưới.")
    # Phones reopen their old tabs next week too, so they count only if the date has gone back.
    old = room.period.age > 0 or (room.period.age < 0 and not any(room.online.values()))
    if old or reached(room, seen) in WRAP_UP:
        return Action(reason, _("Mở tiết mới cho lớp này"), f"classes period {room.id}", hint)
    return Action(reason, _("Dạy tiếp tiết này"), reached(room, seen), hint)


def _filling_in(room: Room, tab: str, seen: Sequence[str]) -> Action:
    """A form is the next step, unless the teacher has only stepped aside to it."""
    back = _way_back(room, reached(room, seen))._replace(due=False)
    reason, hint = {
        "quiz": (_("Chọn đề kiểm tra"), _("Chọn xong thì bấm nút xanh lá ở dưới.")),
        "tables": (_("Chọn trò chơi"), _("Mỗi máy đã vào lớp sẽ có một ghế.")),
        "homework": (_("Giao bài, rồi chấm bằng mã"), _("Các em làm ở nhà và gửi lại mã.")),
        "pupils": (
            _("Nhập danh sách lớp"),
            _("Có danh sách thì các em chỉ cần chạm vào tên mình."),
        ),
    }.get(tab, (back.reason, back.hint))
    if tab in ("quiz", "tables") or (tab == "homework" and _may_wrap_up(room, seen)):
        return Action(reason, hint=hint)
    return back._replace(reason=reason, hint=hint)


def _joining(room: Room, seen: Sequence[str]) -> Action:
    people = room.people
    joined, teams = people.joined(), people.teams()
    expected = [unit for unit in teams or people.pupils() if not unit.absent]
    come = sum(bool(unit.team) == bool(teams) for unit in joined)
    is_lesson = isinstance(room.stage, LessonStage)
    onward = _way_back(room, "lesson" if is_lesson else reached(room, ()))
    label = _("Bắt đầu bài học") if is_lesson and "lesson" not in seen else onward.label
    if not teams and all(pupil.number is None for pupil in expected):
        if come:
            return Action(_("{n} em đã vào", n=come), label, onward.go)
        hint = _("Không có danh sách thì các em tự gõ tên.")
        return Action(_("Lớp chưa có danh sách"), _("Nhập danh sách lớp"), "pupils", hint)
    text = _("{n}/{total} nhóm đã vào") if teams else _("{n}/{total} em đã vào")
    reason = text.format(n=come, total=len(expected))
    share = come / max(len(expected), 1)
    if share >= MOST or room.locked or not is_lesson:
        hint = _("Ai đến sau sẽ chờ thầy cô.") if room.locked else _("Ai đến sau vẫn vào được.")
        return Action(reason, label, onward.go, hint, share)
    return Action(reason, label, onward.go, _("Mời các em quét mã QR."), share, due=False)


def _in_a_lesson(room: Room, stage: LessonStage, panel: Teaching, seen: Sequence[str]) -> Action:
    pages, totals, devices = stage.lesson.pages, panel.totals, panel.devices
    last = stage.indexes.get(panel.last, 0)
    project = _("Chiếu bài"), f"lesson page {pages[last if stage.held is None else stage.held].id}"
    if not devices and panel.last and last + 1 >= (stage.lesson.main or len(pages)):
        return _after_a_lesson(room, _("Đã chiếu xong bài học"))
    if not devices:
        return Action(_("Chưa có máy nào vào lớp"), *project, _("Vẫn dạy được bằng màn chiếu."))
    passed = [(counts["done"] + counts["shown"]) / devices for counts in totals]
    main = [passed[n] for n, page in enumerate(pages[: stage.lesson.main or None]) if page.activity]
    share = sum(main) / len(main) if main else 0
    reason = _("Lớp đã làm {n}% bài học", n=decimal(100 * share, 0))
    draws = (passed[n] for n, page in enumerate(pages) if isinstance(page.activity, Draws))
    if "tallies" not in seen and max(draws, default=0) >= MOST:
        return Action(_("Lớp đã rút thẻ xong"), _("Chiếu kết quả rút thẻ"), "tallies", share=share)
    # A pupil stays stuck on a step after going on, so those who have had it projected don't count.
    unhelped = [counts["stuck"] - panel.helped[n] for n, counts in enumerate(totals)]
    worst = unhelped.index(max(unhelped))
    # While the class is held, projecting another step would move every pupil to it.
    if stage.held is None and unhelped[worst] >= MANY * devices:
        reason = _("{n} máy đang kẹt ở bước {step}", n=totals[worst]["stuck"], step=worst + 1)
        go = f"lesson page {pages[worst].id}"
        return Action(reason, _("Chiếu bước {n}", n=worst + 1), go, pages[worst].title, share)
    if share >= MOST:
        onward = _after_a_lesson(room, reason)
        hint = _("Hoặc xếp bàn chơi một ván.") if onward.go == "quiz" else ""
        return onward._replace(hint=hint, share=share)
    if stage.held is not None:
        return Action(reason, *project, _("Cả lớp đang ở bước {n}.", n=stage.held + 1), share)
    return Action(reason, *project, _("Các em đang tự học trên máy."), share)


def _after_a_lesson(room: Room, reason: str) -> Action:
    if _has_set(room, "own", "together"):
        return Action(reason, _("Tổng kết tiết học"), "results")
    return Action(reason, _("Cho lớp kiểm tra"), "quiz")


def _in_a_quiz(stage: QuizStage, done: int, devices: int) -> Action:
    if (state := stage.state).ended:
        return _way_back(stage.room, "quiz")._replace(hint=_("Hãy chữa những câu lớp sai nhiều."))
    reason, share = _("{n}/{total} máy đã làm xong", n=done, total=devices), done / max(devices, 1)
    if share < MOST:
        return Action(reason, hint=_("Chờ các em làm bài."), share=share)
    return Action(reason, _("Thu bài"), f"quiz collect {stage.id}.{state.at}", share=share)


def _at_tables(stage: TablesStage, ranked: bool, reviewed: int) -> Action:
    matches = [table.match for table in stage.tables.values()]
    done, total = len(matches) - len(stage.playing()), len(matches)
    reason = _("{n}/{total} bàn đã chơi xong", n=done, total=total)
    if done < total:
        return Action(reason, hint=_("Chạm vào một bàn để chiếu lên."), share=done / total)
    whole = any(match.game.is_over and not match.live for match in matches)
    if whole and not ranked and reviewed != stage.setting["round"]:
        hint = _("Cả lớp bình chọn ở những nước khó.")
        return Action(reason, _("Cùng xem lại một ván"), "tables show", hint, 1)
    if not ranked and any(match.moves for match in matches):
        return Action(reason, _("Xem xếp hạng"), "tables private yes", _("Sẽ hiện tên các em."), 1)
    return Action(reason, _("Tổng kết tiết học"), "results", _("Còn giờ thì chơi vòng mới."), 1)


def _with_boxes(panel: Boxes, has_main: bool) -> Action:
    players = panel.stage.players
    done, total = sum(unit.id in panel.stage.places for unit in players), len(players)
    reason = _("{n}/{total} em đã có hạng", n=done, total=total)
    action = partial(Action, reason, share=done / max(total, 1))
    if not panel.private:
        return action(_("Ghi thứ hạng"), "tables private yes", _("Sẽ hiện tên các em."))
    if panel.ranking:
        return action(_("Tổng kết tiết học"), "results", _("Còn giờ thì chơi vòng mới."))
    label = _("Xem xếp hạng") if done and not has_main else ""
    return action(label, "tables ranking yes", _("Bàn nào xong thì ghi bàn đó."), due=done == total)


def _wrapping_up(room: Room) -> Action:
    if _has_set(room, "home"):
        hint = _("Nhớ gửi mã bài tập cho lớp.")
        return Action(_("Đã giao bài về nhà"), _("Sang tiết sau"), "classes", hint)
    hint = _("Điểm đã được lưu trên máy này.")
    # Homework is handed in by the numbers of the list.
    if all(pupil.number is None for pupil in room.people.pupils()):
        return Action(_("Tiết học đã xong"), _("Sang tiết sau"), "classes", hint)
    return Action(_("Chưa giao bài về nhà"), _("Giao bài về nhà"), "homework new yes", hint)


def _has_set(room: Room, *kinds: str) -> bool:
    return any(quiz.rules and quiz.kind in kinds for quiz in room.work.quizzes(this_period=True))


def _way_back(room: Room, tab: str) -> Action:
    """From any other screen to where the period has got."""
    if tab == "welcome":
        return Action(_("Các em vào lớp bằng mã QR"), _("Chiếu mã vào lớp"), tab)
    if tab == "lesson":
        return Action(_("Lớp đang học bài"), _("Về bài học"), tab)
    if tab == "board":
        return Action(_("Lớp đang thử một thế bài"), _("Về bàn tự do"), tab)
    if tab in WRAP_UP:
        return _wrapping_up(room)
    if tab == "quiz" and not _running(room):
        return Action(_("Bài kiểm tra đã xong"), _("Tổng kết tiết học"), "results")
    if tab == "quiz":
        return Action(_("Lớp đang làm bài kiểm tra"), _("Về bài kiểm tra"), "quiz another no")
    reason = _("Lớp đang chơi ở các bàn") if _running(room) else _("Các bàn đã chơi xong")
    return Action(reason, _("Về các bàn chơi"), "tables choose no")
