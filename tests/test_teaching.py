"""What the two lessons owe a child: few words, a reason for each mistake, and true links."""

import re

import pytest
from support import LESSONS, steps

from gamecore.activities.question import Question
from gamecore.lessons.shelf import Shelf

BOTH = [*LESSONS, *(Shelf().twin(name, "en") for name in LESSONS)]
MOST_WORDS = 37  # Vietnamese syllables: a heading, its prose and the task
LONGEST_LABEL = 36


def main_path(name):
    """Each section before the summary, with all that it says before the first press."""
    for section in Shelf().open(name).sections:
        if "summary" in section.tags:
            return
        said = [section.title]
        for cell in section.cells:
            step = steps(name).get(cell.id)
            said += [step.task, *getattr(step, "guide", [])[:1]] if step else [cell.source]
        yield section.id, " ".join(said)


@pytest.mark.parametrize("name", BOTH)
def test_a_main_step_says_little_before_the_first_press(name):
    lengths = {section: len(said.split()) for section, said in main_path(name)}
    assert len(lengths) >= 13
    assert {
        section: n for section, n in lengths.items() if n > MOST_WORDS + 3 * ("en/" in name)
    } == {}


@pytest.mark.parametrize("name", BOTH)
def test_main_steps_and_all_feedback_have_no_rule_numbers_or_rulings(name):
    said = [text for _, text in main_path(name)]
    for step in steps(name).values():
        said += [step.explain, *step.hints, *(each.why for each in getattr(step, "options", ()))]
    assert [text for text in said if re.search(r"(?i)quy ước|ruling|\b[TJ]\d", text)] == []


@pytest.mark.parametrize("name", BOTH)
def test_every_wrong_option_is_short_and_gets_its_own_reason(name):
    questions = [step for step in steps(name).values() if isinstance(step, Question)]
    assert len(questions) >= 10
    for step in questions:
        reasons = [step.explain, *(option.why for option in step.options if not option.right)]
        assert all(reasons), step.task
        assert len(set(reasons)) == len(reasons), step.task
        assert all(len(each.label) <= LONGEST_LABEL or each.cards for each in step.options)
