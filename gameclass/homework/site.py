"""The address of the teacher's site, and a homework's link on it."""

import re

from gameclass import Refusal
from gamecore.text import _, language

NOTEBOOK = "31-bai-tap"
ADDRESS = re.compile(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?(/[^<>\"]*)?", re.IGNORECASE)
PAGE = re.compile(r"/(open/\w\w/[^/]+|(index|teachers)(-\w\w)?)\.html$")
LONGEST = 200


def address(typed: str) -> str:
    """Any page of the site will do."""
    if text := re.split("[?#]", typed.strip())[0]:
        text = text if "://" in text else f"https://{text}"
        if len(text) > LONGEST or not ADDRESS.fullmatch(text):
            raise Refusal(_("Địa chỉ chưa đúng. Hãy mở trang web rồi chép từ thanh địa chỉ."))
        text = PAGE.sub("", text).rstrip("/").replace(" ", "%20")
    return text


def link(site: str, code: str) -> str:
    page = f"open/{language()}/{NOTEBOOK}.html"
    is_one_file = site.endswith(".html")
    return f"{site}?{page}&code={code}" if is_one_file else f"{site}/{page}?code={code}"
