"""Writes the handouts to a folder, and never over a file that is the teacher's."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from gameclass import Refusal
from gameclass.decoding import decode
from gameclass.handouts import plans
from gameclass.handouts.sheets import sheets
from gameclass.handouts.worksheets import Order
from gamecore.lessons.shelf import Shelf
from gamecore.text import _

MANIFEST = ".gamecore-handouts.json"
VERSION = 1


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Folder:
    """Its manifest has the hash of each file as we wrote it. Any other file is the teacher's."""

    def __init__(self, path: Path, say: Callable[[str], None]) -> None:
        self.path, self.say = path, say
        self.complete = True
        self.hashes = self._read_manifest()

    def _read_manifest(self) -> dict[str, str]:
        try:
            manifest = json.loads((self.path / MANIFEST).read_bytes())
            if manifest["version"] == VERSION:
                return dict(manifest["files"])
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, LookupError, TypeError):
            pass
        text = _("Không đọc được “{name}”, nên mọi tệp có sẵn đều được giữ nguyên.", name=MANIFEST)
        self.say(text)
        return {}

    def save_manifest(self) -> None:
        manifest = json.dumps({"version": VERSION, "files": self.hashes}, indent=1, sort_keys=True)
        try:
            self._replace(MANIFEST, manifest.encode())
        except OSError as error:
            self.unwritable(MANIFEST, error)

    def theirs(self, name: str, fresh: bytes) -> bool:
        path = self.path / name
        if path.is_symlink() or path.is_dir():
            return True
        ours = self.hashes.get(name), _digest(fresh)
        return path.exists() and _digest(path.read_bytes()) not in ours

    def put(self, name: str, data: bytes) -> None:
        place, copies = name, count(1)
        try:
            while self.theirs(place, data):
                place = Path(name).with_stem(f"{Path(name).stem}-moi-{next(copies)}").name
            self._replace(place, data)
        except OSError as error:
            self.unwritable(place, error)
            return
        self.hashes[place] = _digest(data)
        kept = _("Giữ nguyên “{name}” của thầy cô. Bản mới là “{copy}”.", name=name, copy=place)
        self.say(name if place == name else kept)

    def _replace(self, name: str, data: bytes) -> None:
        """All or nothing, so that a full disk leaves the old file whole."""
        path, draft = self.path / name, self.path / f".{name}.{os.getpid()}.tmp"
        if path.exists():
            if path.read_bytes() == data:
                return
            path.open("r+b").close()  # a rename alone would replace a read-only file
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()

    def unwritable(self, name: str, error: OSError) -> None:
        text = _(
            "Không ghi được “{name}” ({cause}). Nếu tệp đang mở trong Word, hãy đóng lại rồi chạy "
            "lại lệnh. Nếu không, hãy xem tệp có bị khóa hoặc ổ đĩa có đầy không."
        )
        self.fail(text.format(name=name, cause=error.strerror))

    def fail(self, message: str) -> None:
        self.complete = False
        self.say(message)

    def put_plan(self, stem: str, shelf: Shelf | None) -> None:
        name, fresh = f"{stem}.md", plans.source(stem).encode()
        try:
            edited = (self.path / name).is_file() and self.theirs(name, fresh)
            theirs = decode((self.path / name).read_bytes()) if edited else None
            if edited and theirs is None:
                raise Refusal(_("Hãy lưu lại tệp này với bảng mã (Encoding) UTF-8."))
            document = plans.finished(stem, "docx", shelf, theirs)
        except (OSError, Refusal) as error:
            text = _("Chưa tạo được “{plan}” từ “{name}”: {cause}")
            cause = error.strerror if isinstance(error, OSError) else error
            self.fail(text.format(plan=f"{stem}.docx", name=name, cause=cause))
        else:
            if edited:
                self.say(_("Giáo án được tạo từ “{name}” mà thầy cô đã sửa.", name=name))
            self.put(f"{stem}.docx", document)
        self.put(name, fresh)


def write(path: Path, order: Order, say: Callable[[str], None], shelf: Shelf | None = None) -> bool:
    """Write all that can be written, with a line on each file. True if that was everything."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = _("đã có một tệp trùng tên") if isinstance(error, FileExistsError) else None
        text = _("Không tạo được thư mục “{name}” ({cause}). Hãy chọn một thư mục khác.")
        say(text.format(name=path, cause=cause or error.strerror))
        return False
    folder = Folder(path, say)
    try:
        for sheet in sheets():
            if sheet.suits(order):
                folder.put(sheet.name, sheet.html(order).encode())
        for stem in plans.PLANS:
            folder.put_plan(stem, shelf)
    finally:
        folder.save_manifest()
    if folder.complete:
        say(_("Xong. Các tệp nằm trong {folder}", folder=path.resolve()))
    else:
        say(_("Còn tệp chưa ghi được vào {folder}. Lý do ở phía trên.", folder=path.resolve()))
    return folder.complete
