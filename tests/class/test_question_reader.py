"""A teacher's pasted questions, in the layouts that Word and Excel give."""

import random
import unicodedata

import pytest

from gameclass import Refusal
from gameclass.questions.model import OwnQuestion
from gameclass.questions.reading import read

DIE, COIN = "Gieo một con xúc xắc. Có mấy kết quả?", "Xác suất của mặt sấp là"
BOTH = [
    OwnQuestion(DIE, ("1", "3", "6", "12"), "C"),
    OwnQuestion(COIN, ("0", "1/2", "0,25", "1"), "B"),
]
ONE, TWO = "A. 1\nB. 3\nC. 6\nD. 12", "A. 0\nB. 1/2\nC. 0,25\nD. 1"
BARE = f"Câu 1. {DIE}\n{ONE}\nCâu 2. {COIN}\n{TWO}\n"
KEYED = f"Câu 1. {DIE}\n{ONE}\nĐáp án: C\n\nCâu 2. {COIN}\n{TWO}\nĐáp án: B\n"
ROWS = f"{DIE}\t1\t3\t6\t12\tC\n{COIN}\t0\t1/2\t0,25\t1\tB\n"
LAYOUTS = {
    "a line each": KEYED,
    "all on one line": KEYED.replace("\n", " ").replace(" Câu 2", "\nCâu 2"),
    "tabs": f"Câu 1:\t{DIE}\n\tA. 1.\tB. 3.\tC. 6.\tD. 12.\nChọn C\n"
    f"Câu 2 (0,5 điểm):\t{COIN}\nA. 0\tB. 1/2\nC. 0,25\tD. 1\nĐáp án đúng là B.",
    "columns": f"1) {DIE}\nA. 1\tC. 6\nB. 3\tD. 12\nĐA: c\n2) {COIN}\n{TWO}\n=> Đáp án B",
    "small letters": f"1/ {DIE}\na) 1\nb) 3\nc) 6\nd) 12\nĐáp án: c\n2/ {COIN}\n{TWO}\nĐáp án: 1/2",
    "stars": BARE.replace("C. 6", "*C. 6").replace("B. 1/2", "B. 1/2 *"),
    "no numbers": f"{DIE}\n{ONE}\nANSWER: C\n{COIN}\n{TWO}\nANSWER: B",
    "pairs": BARE + "ĐÁP ÁN\n1.C 2.B",
    "pairs after a colon": BARE + "Đáp án: 1C, 2B",
    "a pair a line": BARE + "BẢNG ĐÁP ÁN\nCâu 1: C\nCâu 2: B",
    "a grid": BARE + "Câu\t1\t2\nĐáp án\tC\tB",
    "a grid downwards": BARE + "Đáp án\nCâu\tĐáp án\n1\tC\n2\tB",
    "a cell a line": BARE + "Đáp án\nCâu\n1\n2\nĐáp án\nC\nB",
    "the answer on its own line": KEYED.replace("án: ", "án:\n"),
    "rows": ROWS,
    "numbered rows": "".join(f"{n}\t{row}\t\n" for n, row in enumerate(ROWS.splitlines(), 1)),
    "headings": "Câu hỏi\tA\tB\tC\tD\tĐáp án\n" + ROWS,
    "columns backwards": "".join(
        "\t".join(reversed(row.split("\t"))) + "\n"
        for row in ("Câu hỏi\tA\tB\tC\tD\tĐáp án", *ROWS.splitlines())
    ),
    "the answer first": "STT\tĐáp án đúng\tNội dung câu hỏi\tPhương án 1\tPhương án 2\tPhương án 3"
    f'\tPhương án 4\n1\t6\t"{DIE.replace(". ", "." + chr(10))}"\t1\t3\t6\t12\n'
    f"2\t2\t{COIN}\t0\t1/2\t0,25\t1",
}
SPELLINGS = {
    "as it is": str,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: "\ufeff" + text.replace(" ", "\xa0").replace("\n", "\r\n"),
}


def questions(text):
    found = read(text).found
    assert [each.problem for each in found if each.problem] == []
    return [each.question for each in found]


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_questions(layout, spelling):
    text = SPELLINGS[spelling](LAYOUTS[layout])
    assert questions(text) == BOTH
    assert read(text).skipped == []


def test_events_called_a_and_b_are_not_options():
    task = "Cho biến cố A. Gọi biến cố đối là B. Chọn 2 thẻ thì sao?"
    options = ("Xảy ra biến cố B", "Xảy ra biến cố C", "Cả A và B")
    listed = "\n".join(f"{letter}. {text}." for letter, text in zip("ABC", options, strict=True))
    assert questions(f"Câu 1. {task}\n{listed}\nĐáp án: C") == [OwnQuestion(task, options, "C")]
    assert questions(f"Câu 1. {task}\nĐáp số: 12 cách") == [OwnQuestion(task, (), "12")]


def test_a_number_and_an_explanation_are_kept():
    text = f"Câu 1. {COIN}\nTrả lời: ……\nĐáp án: 0,5.\nLời giải\nCó 2 mặt.\nVậy là một nửa."
    assert questions(text) == [OwnQuestion(COIN, (), "0,5", "Có 2 mặt. Vậy là một nửa.")]
    assert questions(f"{COIN}\t\t\t1/2\n{DIE}\t6") == [
        OwnQuestion(COIN, (), "1/2"),
        OwnQuestion(DIE, (), "6"),
    ]
    assert questions(f"1. {DIE}\n2. {COIN}\nĐáp án\n1. 6\n2. 0,5")[1].key == "0,5"


@pytest.mark.parametrize("table", ["1\n6\n2\nB", "1\t6\n2\tB", "Câu\t1\t2\nĐáp án\t6\tB"])
def test_a_table_may_mix_numbers_and_letters(table):
    found = questions(f"Câu 1. {DIE}\nCâu 2. {COIN}\n{TWO}\nĐáp án\n{table}")
    assert [each.key for each in found] == ["6", "B"]


def test_lines_that_belong_to_no_question_are_named():
    reading = read(f"ĐỀ MẪU\n{BARE}Chúc các em làm tốt\n--- Hết ---\n1C 2B")
    assert [each.question for each in reading.found] == BOTH
    assert reading.skipped == [(1, "ĐỀ MẪU"), (12, "Chúc các em làm tốt"), (13, "--- Hết ---")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Câu 1. {DIE}\n{ONE}", "Chưa có đáp án"),
        (f"Câu 1. {DIE}\n{ONE}\nĐáp án: E", "từ A đến D"),
        (f"Câu 1. {DIE}\n{ONE}\nĐáp án: A, C", "từ A đến D"),
        (f"Câu 1. {DIE}\n{ONE}\nĐáp án: A. C.", "từ A đến D"),
        (f"Câu 1. {DIE}\n{ONE}*\nĐáp án: C", "nhiều đáp án"),
        (f"Câu 1. {DIE}\nA. 1\nB. 3\nD. 6\nĐáp án: B", "bị thiếu"),
        (f"Câu 1. {DIE}\n{ONE}\n{COIN}\n{TWO}\nĐáp án: B", "bị lặp"),
        (f"Câu 1. {DIE}\nA. .\tB. .\tC. .\nĐáp án: B", "Lựa chọn A trống"),
        (f"Câu 1. {DIE}\nA. 1\nB. 1\nĐáp án: B", "hai lựa chọn"),
        (f"Câu 1. {DIE}\nĐáp án: 1.200", "hai cách hiểu"),
        (f"Câu 1. {DIE}\nĐáp án: 12 nghìn", "không phải là một số"),
        (f"Câu 1. {DIE}\n{ONE}\nCâu 1. {COIN}\n{TWO}\nĐáp án\n1C\n1B", "Chưa có đáp án"),
        (f"Câu hỏi\tA\tB\tC\tĐáp án\n{DIE}\t2\t3\t6\t3", "từ A đến C"),
        (f"{DIE}\t1\t3\t6\t2", "Chưa có đáp án"),
        (f"{COIN}\t0\t01-Feb\tB", "thành ngày"),
    ],
)
def test_what_is_unclear_is_named_and_not_guessed(text, cause):
    assert cause in read(text).found[0].problem


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "trống"), ("a" * 5000, "Dòng 1"), (KEYED * 101, "tối đa 200")]
)
def test_nothing_and_too_much_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_damaged_text_gives_only_questions_that_can_be_asked_or_problems():
    chance = random.Random(1)
    for _try in range(1500):
        text = list(chance.choice(list(LAYOUTS.values())))
        for _cut in range(chance.randint(1, 6)):
            at = chance.randrange(len(text))
            text[at : at + chance.randint(0, 5)] = chance.choice(
                ['"', "\t", "\n", "*", " F. ", "\0", "7"]
            )
        for each in read("".join(text)).found:
            assert each.problem or each.question.answer
