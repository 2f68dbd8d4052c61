"""Whole papers, as teachers have them. A question gets its own key or is refused."""

import json
import random
import sys

import pytest

from gameclass import Refusal
from gameclass.questions.reading import read
from gamecore.hosts import cli
from gamecore.text import composed

FOUR = "A. 1\tB. 2\tC. 3\tD. 4"
CHOICES = f"Câu 1. Một đôi có mấy chiếc?\n{FOUR}\nCâu 2. Bàn có mấy chân?\n{FOUR}\n"
NUMBERS = "Câu 1. Tuần có mấy ngày?\nCâu 2. Năm có mấy tháng?\nCâu 3. Giờ có mấy phút?\n"
PARTS = f"PHẦN I. Trắc nghiệm\n{CHOICES}PHẦN III. Trả lời ngắn\n{NUMBERS}"
ASK = "Câu 1. Đâu là đáp án?\n"
KAHOOT = "\tQuestion - max 120 characters\tAnswer 1 - max 75\tAnswer 2 - max 75\tAnswer 3 - max 75"
KAHOOT += "\tTime limit (sec) – 5, 10, 20\tCorrect answer(s) - choose at least one\n"
QUIZIZZ = "Question Text\tQuestion Type\tOption 1\tOption 2\tOption 3\tCorrect Answer"
QUIZIZZ += "\tTime in seconds\tImage Link\tAnswer explanation\n"
# Each paper's keys, with a dash for a question that is refused.
PAPERS = [
    # Tables of answers
    (NUMBERS + "ĐÁP ÁN\nCâu\t1\t2\t3\nChọn\t7\t\t60", "7 - 60"),
    (NUMBERS + "ĐÁP ÁN\n1\t2\t3\n\t12\t60", "- 12 60"),
    (NUMBERS + "ĐÁP ÁN\nCâu\t1\t2\t3\nChọn\t12\t60", "- - -"),
    (NUMBERS + "ĐÁP ÁN\nCâu 1 2 3\nChọn 60", "- - -"),
    (NUMBERS + "ĐÁP ÁN\nCâu\t1\t2\t3\nĐáp án\t4\t5\t6", "4 5 6"),
    (NUMBERS + "ĐÁP ÁN\nCâu 1\tCâu 2\tCâu 3\n7\t12\t60", "7 12 60"),
    (NUMBERS + "ĐÁP ÁN\nCâu\t1\t2\t3\nĐiểm\t2\t4\t4\nĐáp án\t7\t12\t60", "- - -"),
    (NUMBERS + "ĐÁP ÁN\nCâu\t1\t2\t3\nĐáp án\t7\t12\t60\nĐiểm\t2\t4\t4", "7 12 60"),
    (NUMBERS + "ĐÁP ÁN\nCâu\tĐiểm\n1\t2\n2\t4\n3\t4", "- - -"),
    (NUMBERS + "ĐÁP ÁN\nCâu\n1\n2\n3\nChọn\n\n\n60", "- - -"),
    (NUMBERS + "ĐÁP ÁN\n1\n\n2\n\n3\n60\n4\n9", "- - -"),
    (NUMBERS + "ĐÁP ÁN\n1\t\n2\t\n3\t60", "- - 60"),
    (NUMBERS + "ĐÁP ÁN\n1.\t2.\t3. 60", "- - -"),
    (NUMBERS + "ĐÁP ÁN\n1\t2\n7\t12", "7 12 -"),
    (NUMBERS + "ĐÁP ÁN\nCâu 1: 7 ngày\nCâu 2:\nCâu 3: 60", "7 - 60"),
    (NUMBERS + "ĐÁP ÁN\n| Câu | 1 | 2 | 3 |\n|---|---|---|---|\n| Đáp án | | 12 | 60 |", "- 12 60"),
    (CHOICES + "ĐÁP ÁN\nCâu\t1\t2\nChọn\t\tD", "- D"),
    (CHOICES + "ĐÁP ÁN\n1\t2\nB\tD", "B D"),
    (CHOICES + "ĐÁP ÁN\nCâu\t1\t2\n101\tB\tD\n102\tA\tC", "- -"),
    (CHOICES + "ĐÁP ÁN\nMã đề 101\n1B 2D\nMã đề 102\n1A 2C", "- -"),
    (f"Mã đề 102\n{CHOICES}ĐÁP ÁN\nMã đề 101\n1B 2D\nMã đề 102\n1A 2C", "A C"),
    (f"ĐỀ SỐ 1\n{CHOICES}ĐỀ SỐ 2\n{CHOICES}ĐÁP ÁN ĐỀ SỐ 2\n1A 2C", "- - A C"),
    (f"{CHOICES}ĐÁP ÁN\n1B 2D\n{CHOICES.replace('mấy', 'ít')}ĐÁP ÁN\n1A 2C", "B D A C"),
    (CHOICES + "-----HẾT-----\n1. B\n2. D", "B D"),
    (CHOICES + "Đáp án\n1 - B; 2 - D", "B D"),
    (PARTS + "ĐÁP ÁN\nPhần III\nCâu\t1\t2\t3\nChọn\t2\t3\t4\nPhần 1\n1.B 2.D", "B D 2 3 4"),
    (PARTS + "ĐÁP ÁN PHẦN III\n1. 2\t2. 3", "- - 2 3 -"),
    (f"PHẦN I.\n{CHOICES}HẾT\nPHẦN III\nCâu\t1\t2\nChọn\t3\t4", "- -"),
    (f"I. TRẮC NGHIỆM\n{CHOICES}II. TỰ LUẬN\nBài 1. Tính 2 + 3.\nĐÁP ÁN\n1B 2D", "B D -"),
    (f"A. TRẮC NGHIỆM\n{CHOICES}B. TỰ LUẬN\nCâu 3. Tính 2 + 3.\nĐS: 5\n1B 2D", "B D 5"),
    # Solutions
    (CHOICES + "LỜI GIẢI CHI TIẾT\nCâu 1. Có hai. Chọn B.\nCâu 2. Đáp án D\nCó bốn.", "B D"),
    (CHOICES + "1B 2D\nHƯỚNG DẪN GIẢI\nCâu 1 (TH):\nChọn C.\nCâu 2: Chọn D", "- D"),
    (CHOICES + "Hướng dẫn giải\n" + CHOICES.replace(FOUR, f"{FOUR}\nLời giải\nChọn C"), "C C"),
    (CHOICES + "HẾT\n" + CHOICES.replace(FOUR, "A. 4\tB. 2\nChọn A"), "- - A A"),
    (NUMBERS + "HƯỚNG DẪN CHẤM\nCâu 1. 2 điểm\nCâu 2 (1 điểm)\n6 + 6 = 12\nĐáp số: 12", "- 12 -"),
    (NUMBERS + "BÀI MẪU\nCâu 1. Tính số ngày: 3 + 4 = 7\nĐáp số: 7", "- - - -"),
    (NUMBERS + "BÀI LÀM MẪU\nCâu 1.\nTa có 3 + 4 = 7\nĐáp số: 7", "- - - -"),
    (NUMBERS + "ĐÁP ÁN\nCâu 1. Tính số ngày: 3 + 4 = 7\nĐáp số: 7", "- - - -"),
    (NUMBERS + "ĐÁP ÁN\nCâu 1.\na) Đáp số: 5\nb) Đáp số: 7", "- - -"),
    (f"{ASK}{FOUR}\nLời giải:\nĐáp án đúng là: B\nĐáp án A sai vì thiếu.", "B"),
    (f"{ASK}{FOUR}\nPhương pháp giải:\nĐếm.\nLời giải chi tiết:\nĐáp án cần chọn là: C", "C"),
    (f"{ASK}{FOUR}\nHướng dẫn giải\nKhông chọn A.\nCó ba cái nên chọn C.", "C"),
    (f"{ASK}{FOUR}\nĐáp án: B\nLời giải\nCó ba cái ⇒ Chọn C", "-"),
    (f"{ASK}{FOUR}\nĐáp án: B vì có hai cái.", "B"),
    (f"{ASK}{FOUR}\nĐáp án: B. 2", "B"),
    (f"{ASK}{FOUR}\nĐáp án: B. 3", "-"),
    (f"{ASK}{FOUR}\nĐáp án: A. 1 và C. 3", "-"),
    (f"{ASK}{FOUR}\nĐáp án: A hoặc B", "-"),
    (f"{ASK}Đáp án:\n12\nCâu 2. Còn đây?\nĐáp số\n5 thẻ", "12 5"),
    (f"{ASK}Đáp số: 5 hoặc 6", "-"),
    (f"{ASK}Đáp số: 5 kiwi\n3 xoài", "-"),
    # Parts and statements
    ("Câu 1. Túi có 5 thẻ.\na) Tính số kiwi.\nb) Tính số xoài.\nĐáp án: a) 3", "-"),
    ("Câu 1. Túi có 5 thẻ. a) Mấy kiwi? b) Mấy xoài?\nĐáp số: 3", "-"),
    ("Câu 1. Tính:\na) 2 + 3\nb) 4 + 1\nĐáp án: a) 5", "-"),
    ("Câu 1. Gieo một đồng xu.\n*a) Có hai mặt\nb) Có ba mặt", "-"),
    ("Câu 1. Mỗi ý sau đúng hay sai?\n*a) Có hai mặt\nb) Có ba mặt", "-"),
    ("PHẦN II. Đúng sai\nCâu 1. Gieo đồng xu. Khi đó:\n*a) Có hai mặt\nb) Có ba mặt", "-"),
    ("Câu 1. Xét các ý:\na) Có hai mặt (Đúng)\nb) Có ba mặt (Sai)", "-"),
    ("Câu 1. Xét các ý:\nA. Có hai mặt\nB. Có ba mặt\nĐáp án: A. Đúng, B. Sai", "-"),
    ("Câu 1. Đồng xu có hai mặt, đúng hay sai?\nA. Đúng\nB. Sai\nĐáp án: Đúng", "A"),
    (f"Câu 1. Cho các ý:\na) Một.\nb) Hai.\nCó mấy ý đúng?\n{FOUR}\nChọn B", "B"),
    (f"Câu 1. Cho các ý:\nI. Một.\nII. Hai.\nCó mấy ý đúng?\n{FOUR}\nChọn B", "B"),
    (f"1. Cho các ý:\n1) Một.\n2) Hai.\nMấy ý đúng?\n{FOUR}\nChọn B\n2. Mấy?\nĐA: 5", "B 5"),
    ("Câu 1. Xét biến cố:\nA: “chẵn”\nB: “lẻ”\nTính P(A).\nĐáp số: 1/2", "1/2"),
    ("Câu 1. Xét biến cố:\nA: “chẵn”\nB: “lẻ”\nTính P(A).\nĐáp án: A", "-"),
    ("Câu 1. Xét biến cố:\nA. “chẵn”\nB. “lẻ”\nTính P(A).\nA. 0\nB. 1/2\nĐáp án: B", "-"),
    (f"{ASK}A. 1\nB. 2\nC 3\nĐáp án\n1. B", "-"),
    (f"{ASK}A. 1 B. 2 D. 4\nĐáp án: B", "-"),
    ("Câu 1. Nam viết:\nĐáp số: 12\nNam sai mấy đơn vị?", "-"),
    (f"Câu 1. Có hai hộp A và B. Chọn B.\nTính xác suất.\n{FOUR}", "-"),
    (f"{ASK}{FOUR}\nLời giải\nChọn B\nCây 2. Mấy?\n{FOUR}\nChọn B", "-"),
    ("Câu 1. Một là mấy? Câu 2. Hai là mấy?\nĐáp số: 2", "-"),
    ("Chữ nào đứng đầu?\tD\tC\tB\tA", "-"),
    (f"{ASK}A. vuông tại B. B. vuông tại C. C. đều.\nChọn B", "-"),
    (f"{ASK}A. vuông tại C. B. vuông tại B. C. đều.\nChọn B", "B"),
    (f"{ASK}A. A. B. B. C. C. D. D.\nChọn B", "B"),
    # What a PDF or a web page puts between the lines
    (f"{ASK}A. 1\n2\nB. 1\nChọn B", "-"),
    (f"Câu 1. Tính 1\n2\n+\n3\n2\n{FOUR}\nChọn B", "-"),
    (f"Câu 1. Cho bảng:\nĐiểm\n7\n8\nSố bạn\n2\n1\nMấy bạn?\n{FOUR}\nChọn C", "C"),
    (f"{ASK}A. 1\nTổ Toán - Trường Mẫu\nB. 2\nChọn B", "-"),
    (f"{ASK}A. 1\nQuảng cáo\nB. 2\nHiển thị đáp án\nChọn B", "B"),
    ("### Câu 1\nMấy?\n- A. 1\n- B. 2\n\n**Đáp án: B**", "B"),
    # Stars
    (f"{ASK}A. ℕ*\nB. x ∈ N *\nC. int*\nD. *.txt", "-"),
    (f"{ASK}A. *p\nB. **\nC. SELECT *\nD. 2*3", "-"),
    ("Câu 1. Thay * bằng 0, số nào chẵn?\nA. 12*\nB. 121", "-"),
    (f"{ASK}*A. N*\nB. Z", "A"),
    (f"{ASK}A. Huế\nB. Hà Nội*", "B"),
    (f"{ASK}A. 1\nB. *2", "B"),
    ("**Câu 1.** Mấy?\n- A. 1\n- B. 2\n\n**Đáp án: B**", "B"),
    # What Word loses
    (f"Câu 1. Cho hàm số . Tính đạo hàm.\n{FOUR}\nChọn B", "-"),
    (f"Câu 1. Biết  và  thì tổng là\n{FOUR}\nChọn B", "-"),
    (f"Câu 1. Tính \ufffc\n{FOUR}\nChọn B", "-"),
    (f"{ASK}A. Bằng  khi chẵn\nB. Không\nChọn B", "-"),
    (f"Câu 1. Hình bên có mấy góc?\n{FOUR}\nChọn B", "-"),
    (f"Câu 1. Cho {{1 ; 2}}.  Có mấy số ?\n{FOUR}\nTrang 1/2 - Mã đề 101\nChọn B", "B"),
    (f"Câu 1. Cho f có bảng biến thiên như sau:\nSố điểm cực trị là\n{FOUR}\nChọn B", "-"),
    (f"Câu 1. Cho bảng số liệu sau:\nKiwi\t3\nCó mấy hàng?\n{FOUR}\nChọn A", "A"),
    (f"Câu 1. Tính giá trị của biểu thức sau:\n\n{FOUR}\nChọn B", "-"),
    (f"Câu 1. Tính giá trị của biểu thức sau:\n1 + 1\n{FOUR}\nChọn B", "B"),
    (f"Câu 1. Cho hệ phương trình\n\nTổng x + y bằng\n{FOUR}\nChọn B", "-"),
    (f"Câu 1. Chọn số chẵn trong các biểu thức sau:\n{FOUR}\nChọn B", "B"),
    (f"Câu 1. Quan sát biểu đồ sau. Có mấy tổ?\n{FOUR}\nChọn B", "-"),
    ("Câu 1. Đâu là hình thoi?\nA. Hình 1\nB. Hình 2\nChọn B", "-"),
    (f"Câu 1. Hình 4 cạnh có mấy góc?\n{FOUR}\nChọn D", "D"),
    (f"Câu 1.  bằng\n{FOUR}\nChọn B", "-"),
    (f"Câu 1.  Có mấy mặt?\n{FOUR}\nChọn B", "B"),
    (f"{ASK}A. x = 1\nB. x = \nChọn B", "-"),
    (f"{ASK}A. 1 cm.\nB.  cm.\nChọn B", "-"),
    (f"{ASK}A. 2x\nB. x\nC. x + 1\nChọn B", "B"),
    # Shared facts
    (
        "Câu 1. Hộp có 4 bi. Mấy bi?\nĐS: 4\nCâu 2. Với dữ kiện ở câu 1, bớt 1 còn mấy?\nĐS: 3",
        "4 -",
    ),
    (
        "Câu 1. Hộp có 4 bi. Trong hộp trên, mấy bi?\nĐS: 4\nCâu 2. Trong hộp trên, mấy?\nĐS: 3",
        "4 -",
    ),
    ("Chọn từ trái nghĩa với từ viết hoa.\nCâu 1. Phòng RỘNG.\nA. lớn\nB. hẹp\nChọn B", "-"),
    (f"{CHOICES}Cho túi có 3 kiwi.\nCâu 3. Mấy kiwi?\nĐA: 3\nĐÁP ÁN\n1B 2D", "B D -"),
    (f"Thí sinh trả lời từ câu 1 đến câu 2.\nĐọc kĩ đề.\n{CHOICES}1B 2D", "B D"),
    (f"Dùng dữ kiện sau cho hai câu tiếp theo: có 3 kiwi.\n{CHOICES}1B 2D", "- -"),
    # Other sites' sheets
    (KAHOOT + "1\tMấy?\t2\t4\t6\t20\t2\n2\tNào?\tx\ty\tz\t20\t1,3\n3\t\t\t\t\t\t", "B -"),
    (QUIZIZZ + "Mấy?\tMultiple Choice\t3\t1\t\t1\t30\t\tVì thế\nNào?\tPoll\tx\ty\t\t\t30", "A -"),
    (QUIZIZZ + "Hình gì?\tMultiple Choice\tx\ty\tz\t1\t30\thinh.png\t", "-"),
    ("Câu hỏi\tA\tB\tĐáp án\nDấu nhân?\t+\t*\tB\nTập nào?\tN*\tZ\t\nLệch?\tx\ty\tA\tB", "B - -"),
    ("A\tB\tC\tĐáp án\nMột\tHai\tBa\tB", "-"),
    ("Đề\tĐáp án\tA\tB\nMấy?\tB\tMột\tHai", "B"),
    ("\tMấy?\tMột\tHai\tBa\tB\n\t\tMột\tHai\tBa\tB", "B -"),
    ("Câu hỏi;A;B;Đáp án\nMấy?;1,5;2;A", "A"),
    ('"Câu hỏi","A","B","Đáp án"\n"Mấy?","1,5","2","B"', "B"),
    ("Số học\tTính 3 + 4\t6\t7\t8\tB\nNB\tThủ đô của Pháp là\tRome\tParis\tB", "- -"),
    ("Thủ đô của Pháp là\tRome\tParis\tB", "B"),
    ("Câu 1. Tổng là mấy?\nKiwi\t5\nXoài\t3", "-"),
    (CHOICES + "ĐÁP ÁN\nCâu hỏi\tĐáp án\n1\tB\n2\tD", "B D"),
]


@pytest.mark.parametrize(("paper", "keys"), PAPERS, ids=range(len(PAPERS)))
def test_each_question_has_its_own_key_or_is_refused(paper, keys):
    assert (
        " ".join("-" if each.problem else each.question.key for each in read(paper).found) == keys
    )


def tasks(paper):
    return [each.question.task for each in read(paper).found if not each.problem]


@pytest.mark.parametrize(
    "opening",
    [
        "Sử dụng thông tin sau để trả lời từ câu 2 đến câu 3:",
        "Dữ kiện cho các câu 2, 3",
        "Câu 2 và câu 3 dùng chung bảng sau",
        "Câu 2-3: Cho bảng",
        "(Trả lời câu hỏi 2 – 3) Một túi có:",
    ],
)
def test_shared_facts_and_their_table_go_with_each_question_that_they_name(opening):
    first, *rest = (f"Câu {n}. Mấy?\nĐA: {n}\nGiải: Đếm.\n" for n in range(1, 5))
    paper = f"{first}{opening}\n\tKiwi\tXoài\nSố thẻ\t3\t1\n{''.join(rest)}"
    shared = f"{opening}\n| Kiwi | Xoài\nSố thẻ | 3 | 1\nMấy?"
    assert tasks(paper) == ["Mấy?", shared, shared, "Mấy?"]
    assert {each.question.explain for each in read(paper).found} == {"Đếm."}
    assert read(paper).skipped == []


def test_a_table_keeps_its_lines_and_a_wrapped_sentence_is_joined():
    paper = (
        "Câu 1. Gieo xúc xắc\nmười lần:\nMặt\t1\t2\nSố lần\t\t4\nA. Hơn\nba\nB. Kém\nnăm\nChọn A"
    )
    (found,) = read(paper).found
    assert found.question[:2] == (
        "Gieo xúc xắc mười lần:\nMặt | 1 | 2\nSố lần | | 4",
        ("Hơn ba", "Kém năm"),
    )


def test_a_gap_is_shown_where_it_is():
    assert "“Cho hàm số […] Tính.”" in read("Câu 1. Cho hàm số . Tính.\nĐA: 2").found[0].problem


@pytest.mark.parametrize("end", [f"\n{FOUR}\nChọn B", "\nĐáp số: 2"], ids=["options", "number"])
@pytest.mark.parametrize(
    ("task", "gap"),
    [
        ("Rút gọn biểu thức ", "biểu thức […]"),
        ("Giải phương trình: ", "trình: […]"),
        ("Tìm x biết ", "biết […]"),
        ("Cho hàm số \nTính đạo hàm.", "số […] Tính"),
        ("Xác suất của A là \nTính xác suất của biến cố đối.", "là […] Tính"),
        ("Cho x = \nKhi đó 2x bằng", "= […] Khi"),
        ("Một hộp có  viên bi. Hai hộp có mấy viên?", "có […] viên"),
        ("Lớp cử  học sinh đi thi. Còn mấy bạn?", "cử […] học"),
        ("Cho tam giác  đều. Nó có mấy góc?", "giác […] đều"),
        ("Gieo một con  xúc xắc. Có  mấy kết quả?", ""),
        ("Gieo  hai  con xúc xắc cân  đối,  đồng chất. Mấy mặt? ", ""),
        ("Xác suất của mặt sấp là ", ""),
        ("Cho hàm số \ny = 2x. Tính y khi x = 1.", ""),
        ("Đâu là số phím của máy tính ", ""),
        ("Bảng điểm là \nĐiểm số\t7\t8\nMấy cột?", ""),
    ],
)
def test_a_spare_space_is_a_gap_only_where_a_formula_is_wanted(task, gap, end):
    (found,) = read(f"Câu 1. {task}{end}").found
    assert gap in found.problem and bool(gap) == bool(found.problem)


@pytest.mark.parametrize("explain", ["", "Có sáu mặt."])
def test_facts_with_no_word_to_lead_them_go_with_the_questions_that_are_about_them(explain):
    facts, first = "Một hộp có 3 bi đỏ và 2 bi xanh.", "Câu 1. Xúc xắc có mấy mặt?\nĐA: 6\n"
    first += f"Lời giải\n{explain}\n" if explain else ""
    rest = "Câu 2. Có mấy bi đỏ?\nĐA: 3\nCâu 3. Có mấy bi xanh?\nĐA: 2\nCâu 4. Mấy giờ?\nĐA: 4"
    found = read(f"{first}{facts}\n{rest}").found
    assert found[0].question.explain == explain
    assert ["dữ kiện" in each.problem for each in found] == [False, True, True, False]
    assert [facts in each.question.task for each in found] == [False, True, True, False]
    working = "Mỗi mặt xúc xắc có một chấm đỏ."
    found = read(f"{first}Giải: Đếm.\n{working}\n{rest}").found
    assert found[0].question.explain.endswith(working) and not found[1].problem


def test_a_line_put_in_anywhere_is_in_a_question_or_is_named():
    chance = random.Random(1)
    for paper, _keys in PAPERS * 4:
        lines = paper.splitlines()
        lines.insert(chance.randint(0, len(lines)), chance.choice(["Lạ zq", "Cho zq", "Giải: zq"]))
        found, skipped = read("\n".join(lines))
        assert "zq" in str([skipped, [each if each.problem else each.question for each in found]])


@pytest.mark.parametrize(
    ("text", "limit"),
    [("a" * 200_001, "200000 ký tự"), ("a\n" * 10_001, "10000 dòng"), ("a" * 4001, "4000 ký tự")],
    ids=["characters", "lines", "line"],
)
def test_a_refusal_names_the_limit_that_was_passed(text, limit):
    with pytest.raises(Refusal, match=limit):
        read(text)


@pytest.mark.parametrize("start", ["", ASK, f"{ASK}Lời giải\n", f"{ASK}ĐÁP ÁN\n"])
@pytest.mark.parametrize("line", ["Một dòng", "A. x", "1", "B", "1A 1B", "Cho bảng", "Câu\t1\t2"])
def test_twice_the_lines_take_twice_the_calls(start, line):
    def calls(lines):
        made, before = [], sys.getprofile()
        sys.setprofile(lambda *_event: made.append(1))
        try:
            read(start + f"{line}\n" * lines)
        finally:
            sys.setprofile(before)
        return len(made)

    calls(2)  # compiles the patterns
    assert calls(180) < 2.1 * calls(90)


def test_a_pile_of_accents_is_dropped_before_it_is_put_in_order():
    assert composed("a" + "\u0301\u0323" * 50 + " e\u0323\u0302 " + "…" * 40) == "a ệ " + "…" * 40


def test_the_command_prints_what_it_would_keep_and_names_the_rest(tmp_path, capsys):
    file = tmp_path / "de.txt"
    file.write_text(f"Tên đề\n{CHOICES}ĐÁP ÁN\n2. D", encoding="utf-16")
    cli.main(["questions", str(file)])
    out, errors = capsys.readouterr()
    kept = {"task": "Bàn có mấy chân?", "options": [*"1234"], "key": "D", "explain": ""}
    assert [*map(json.loads, out.splitlines())] == [kept]
    assert errors.startswith("Dòng 1: Bỏ qua: Tên đề\nDòng 2: Chưa có đáp án")
    file.write_bytes(b"PK\3\4\0\0\xff\xd8\xd8")
    with pytest.raises(SystemExit, match="UTF-8"):
        cli.main(["questions", str(file)])
