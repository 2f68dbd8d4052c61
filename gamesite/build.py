"""`gamecore site`: every page of the course, for any static host."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from pathlib import Path

from gameclass import Refusal
from gameclass.handouts import page as teachers
from gameclass.handouts import plans, sheets
from gameclass.handouts.worksheets import Order
from gamecore.hosts import pages
from gamecore.lessons.contents import placed
from gamecore.lessons.notebook import Notebook
from gamecore.lessons.rehearsal import rehearse
from gamecore.lessons.shelf import Shelf
from gamecore.text import LANGUAGES, _, speaking
from gamesite import binder, folder, installing, licences, onefile, runtime, sharing
from gamesite.archive import find
from gamesite.lesson import PLAYABLE, lesson_page
from gamesite.links import SiteLinks, page_of, spoken

Say = Callable[[str], object]


class Site:
    def __init__(self, shelf: Shelf, say: Say) -> None:
        # A cell that fails both here and in a browser is named once.
        self.shelf, self.say = shelf, cache(say)
        found, problems = shelf.all()
        for problem in problems:
            say(problem)
        # Writing code takes JupyterLab, and the teachers' page says so.
        self.notebooks = [n for n in found if n.about.get("home") not in pages.IN_JUPYTERLAB]
        self.linked: dict[str, Path] = {}

    def links(self, path: str) -> SiteLinks:
        return SiteLinks(path, {notebook.name for notebook in self.notebooks}, self.linked)

    def files(self, archive: Path) -> dict[str, bytes]:
        stuck = rehearse([each for each in self.notebooks if not self.shelf.is_ours(each.name)])
        self.say(_("[1/3] Đang chuẩn bị Python cho trình duyệt…"))
        formulas: dict[tuple[str, bool], str] = {}
        for own in (each for each in self.notebooks if each.name in stuck):
            formulas |= runtime.formulas_of(own, stuck[own.name])
        pack = runtime.pack(archive, self.shelf, self.notebooks, formulas)
        sizes = {name: len(part) for name, part in pack.parts.items()}
        for name in pack.published:
            self.say(_("Tệp “{name}” cũng được đăng lên, vì có ô lệnh dùng đến nó.", name=name))
        if not pack.compiled:
            self.say(_("Máy này không có Node 20 trở lên, nên bàn chơi sẽ mở chậm hơn vài giây."))
        self.say(_("[2/3] Đang dựng các bài…"))
        texts = {"licences.txt": licences.text()}
        for notebook in self.notebooks:
            for cell in notebook.code:
                if why := pack.unrunnable.get((notebook.name, cell.id)):
                    self.say(placed(notebook, cell, why))
            with speaking(notebook.language):
                texts.update(self._lesson(notebook, sizes, stuck.get(notebook.name, {})))
        self.say(_("[3/3] Đang dựng trang đầu, giáo án và phiếu…"))
        for code in LANGUAGES:
            with speaking(code):
                texts.update(self._around())
        linked = {name: path for name, path in self.linked.items() if path.suffix != ".ipynb"}
        return {
            **{name: text.encode() for name, text in texts.items()},
            **dict(self._plans()),
            **{f"files/{name}": path.read_bytes() for name, path in linked.items()},
            **{f"python/{name}": part for name, part in pack.parts.items()},
        }

    def _lesson(
        self, notebook: Notebook, sizes: dict[str, int], skip: dict[str, str]
    ) -> Iterator[tuple[str, str]]:
        path = page_of(notebook.name)
        yield path, lesson_page(notebook, self.links(path), sizes, skip, self.say)
        if section := pages.summary_of(notebook):
            path = page_of(notebook.name, "summary")
            yield path, pages.summary(notebook, section, self.links(path))

    def _around(self) -> Iterator[tuple[str, str]]:
        """The pages that are no notebook's."""
        to = self.links("")
        in_lab = {n.name: binder.in_lab(n.name) for n in pages.at_home(self.shelf, "teachers")}
        yield spoken("index"), pages.home(self.shelf, to, friends=binder.link(pages.FRIENDS))
        yield (
            spoken("teachers"),
            teachers.html(pages.Visit(self.shelf, to, {}, in_lab), "", "gamesite/teachers"),
        )
        for sheet in sheets.sheets():
            yield to.page(f"teachers/{sheet.name}"), sheet.html(Order())

    def _plans(self) -> Iterator[tuple[str, bytes]]:
        for stem, kind in product(plans.PLANS, ("docx", "txt")):
            try:
                data = plans.finished(stem, kind, self.shelf)
            except Refusal as error:
                text = _("Giáo án “{name}” sẽ theo bài gốc, không theo bài đã sửa. {cause}")
                self.say(text.format(name=plans.title(stem), cause=error))
                data = plans.finished(stem, kind)
            yield f"teachers/{stem}.{kind}", data


def build(target: Path, shelf: Shelf, archive: Path | None, say: Say) -> None:
    """Raises BuildError, and then leaves the folder as it was."""
    target = target.resolve()
    folder.ours_in(target)  # before the slow part
    site = Site(shelf, say)
    files = site.files(find(archive))
    whole = onefile.one_file(files)
    # Only the home pages and the lessons can't afford a second request.
    pages = [name for name in sharing.pages_in(files) if not name.startswith("index")]
    unhurried = [name for name in pages if PLAYABLE not in files[name]]
    files = sharing.share(files, unhurried, sharing.linked) | installing.files(site.links(""))
    listed = installing.offline_list(files, site.notebooks)
    # GitHub Pages would otherwise leave out names that begin with "_".
    folder.publish(target, {**files, onefile.NAME: whole, ".nojekyll": b""}, listed)
    onefile.remember(whole)
    say(_("Xong. Hãy đưa cả thư mục “{name}” lên một nơi chứa trang web tĩnh.", name=target))
    say(_("Tệp {name} trong đó là cả khóa học, gửi qua USB hay Zalo đều được.", name=onefile.NAME))
