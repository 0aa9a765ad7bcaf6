import re
from pathlib import Path
from string import Formatter

import pytest

import handlers
from handlers.commands import BY_NAME, COMMANDS, Audience, menu
from handlers.learner import Outcome
from handlers.replies import Notice
from handlers.smalltalk import small_talk
from handlers.wording import LANGUAGES, words_in
from nlp import QuestionType, Relation
from nlp.simplification.results import EditKind
from nlp.tasks import TASKS

INDONESIAN = words_in("id").phrases


def fields(phrases):
    return {
        key: {name for _, name, _, _ in Formatter().parse(phrase) if name}
        for key, phrase in phrases.items()
        if not key.endswith("_one")
    }


def test_the_languages_have_the_same_phrases_with_the_same_fields():
    assert fields(words_in("en").phrases) == fields(INDONESIAN)


def test_every_key_in_the_code_has_a_phrase():
    sections = "|".join({key.split(".")[0] for key in INDONESIAN})
    source = "".join(path.read_text() for path in Path(handlers.__file__).parent.rglob("*.py"))
    keys = set(re.findall(rf'"((?:{sections})\.[a-z_]+)"', source))
    assert len(keys) > 100
    assert keys <= INDONESIAN.keys()


@pytest.mark.parametrize(
    ("section", "names"),
    [
        ("type", QuestionType),
        ("answer", QuestionType),
        ("relation", Relation),
        ("meaning", Relation),
        ("edit", EditKind),
        ("outcome", Outcome),
        ("notice", Notice),
        ("task", TASKS),
        ("task_names", TASKS),
    ],
)
def test_every_label_has_a_phrase(section, names):
    assert {f"{section}.{name}" for name in names} <= INDONESIAN.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_phrases_mention_only_commands_that_exist(language):
    said = [p for key, p in words_in(language).phrases.items() if not key.startswith("terminal.")]
    assert set(re.findall(r"(?<!\w)/([a-z]+)", "\n".join(said))) <= BY_NAME.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_menus_grow_with_the_audience_and_suit_telegram(language):
    group, private, admin = (dict(menu(audience, language)) for audience in Audience)
    assert (len(group), len(private), len(admin)) == (9, 11, len(COMMANDS))
    assert all(re.fullmatch("[a-z]{1,32}", name) and 3 <= len(admin[name]) <= 256 for name in admin)


def test_numbers_and_waits_follow_the_language():
    assert words_in("id").number(12345.67, 1) == "12.345,7"
    assert words_in("en").number(12345.67, 1) == "12,345.7"
    waits = [words_in("id").wait(seconds) for seconds in (0, 61, 200, 7000)]
    assert waits == ["1 detik", "61 detik", "4 menit", "2 jam"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Halooo min 👋", "hello"),
        ("Assalamu'alaikum wr. wb.", "hello"),
        ("selamat pagi, apa kabar?", "hello"),
        ("oke makasih banyak ya kak!!", "thanks"),
        ("Terima kasih.", "thanks"),
        ("halo kapan rapatnya mulai", None),
        ("Terima kasih atas kehadiran Bapak dalam rapat.", None),
        ("ibu bapak", None),
        ("pagi 5", None),
    ],
)
def test_small_talk_is_a_message_that_says_nothing_else(text, kind):
    assert small_talk(text) == kind
