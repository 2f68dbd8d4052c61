"""The teachers' page and its files. The handouts load late, so that the home page is quick."""

from gameclass import Refusal
from gamecore.hosts.pages import Reply, Visit, at_home, render
from gamecore.lessons.shelf import INSTALLED
from gamecore.text import _

PLAN_TYPES = {
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "txt": "text/plain; charset=UTF-8",
    "md": "text/markdown; charset=UTF-8",
}


def title() -> str:
    return _("Dành cho thầy cô")


def html(visit: Visit, problem: str = "", template: str = "gameclass/handouts/teachers") -> str:
    from gameclass.handouts import plans, sheets, worksheets
    from gamecore.probability import syllabus

    return render(
        template,
        visit.to,
        problem=problem,
        typed=visit.query,  # which a refusal must not lose
        plans=plans,
        sheets=sheets.sheets(),
        orders=worksheets,
        syllabus=syllabus,
        labs=at_home(visit.shelf, "lab"),
        in_lab=[(each, visit.in_lab.get(each.name)) for each in at_home(visit.shelf, "teachers")],
        installed=INSTALLED,
    )


def answer(visit: Visit, file: str) -> Reply | None:
    from gameclass.handouts import plans, sheets, worksheets

    if not file:
        return Reply(html(visit))
    stem, _dot, kind = file.rpartition(".")
    if stem in plans.PLANS and kind in PLAN_TYPES:
        try:
            data = plans.finished(stem, kind, visit.shelf)
        except Refusal as error:
            problem = _("Chưa tạo được “{name}”. {cause}", name=file, cause=error)
            return Reply(html(visit, problem), 422)
        saved_as = f'attachment; filename="{file}"'
        return Reply(data, 200, {"Content-Disposition": saved_as, "Content-Type": PLAN_TYPES[kind]})
    if sheet := next((each for each in sheets.sheets() if each.name == file), None):
        typed = (visit.query.get(field) for field in ("variants", "seed", "topic"))
        try:
            return Reply(sheet.html(worksheets.Order.read(*typed)))
        except Refusal as error:
            return Reply(html(visit, str(error)), 400)
    return None
