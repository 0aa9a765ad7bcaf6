"""Numbers written in words."""

from functools import cache
from pathlib import Path

from nlp.corpus import read_table


@cache
def number_words() -> dict[str, tuple[int, str]]:
    """Each word's value and use."""
    rows = read_table(Path(__file__).with_name("number_words.tsv"))
    return {word: (int(value), use) for word, value, use in rows}


def spelled_digits(spelled: list[str]) -> str:
    """The number that the words spell, or `?`."""
    known = number_words()
    if spelled and all(known.get(word, (0, ""))[1] == "count" for word in spelled):
        return "".join(str(known[word][0]) for word in spelled)
    total = scaled = count = 0
    for word in spelled:
        if word not in known:
            word, count = word.removeprefix("se"), 1
        value, use = known.get(word, (0, ""))
        if use == "count":
            count = value
        elif use == "group":
            total, scaled, count = total + (scaled + count) * value, 0, 0
        elif use:
            scaled, count = scaled + (count * value if use == "scale" else count + value), 0
        else:
            return "?"
    return str(total + scaled + count)
