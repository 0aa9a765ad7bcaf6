"""The subject and the predicate of a sentence, from word classes and the tagger's tree."""

from collections.abc import Sequence

from nlp.simplification.tokens import STOPS, Token, any_tagged, depths, words
from nlp.simplification.vocabulary import group
from nlp.simplification.word_classes import NOMINAL

_HELPERS = ("AUX", "ADV")


class Clause:
    """`predicate` is where the helper words and the `verb` begin; the subject stands before it.

    All three are None unless they are certain. Without the tagger that is seldom so.
    """

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = list(tokens)
        self.words = words(tokens)
        self.levels = depths(tokens)
        self.end = len(tokens)
        while self.end and self.words[self.end - 1] in STOPS:
            self.end -= 1
        self.is_parsed = any(token.reading.role for token in tokens)
        self._places = {token.start: i for i, token in enumerate(tokens) if not token.is_added}
        self.predicate = self._find_predicate()
        self.verb = None if self.predicate is None else self.verb_from(self.predicate)
        self.subject_start = self._find_subject()

    @property
    def subject(self) -> list[Token]:
        """Empty if there is none."""
        if self.subject_start is None:
            return []
        tokens = self.tokens[self.subject_start : self.predicate]
        return tokens[:-1] if tokens[-1].text == "," else tokens

    @property
    def is_copular(self) -> bool:
        return self.verb is not None and self.words[self.verb] in group("copula")

    def place(self, start: int) -> int | None:
        return self._places.get(start)

    def head(self, index: int) -> int | None:
        """None for the top of the tree, and where the head is in another sentence by now."""
        head = self.place(self.tokens[index].reading.head)
        return None if head == index else head

    def outside(self, start: int = 0, end: int | None = None) -> list[int]:
        """The places that no bracket or quotation encloses."""
        return [i for i in range(start, self.end if end is None else end) if not self.levels[i]]

    def verb_from(self, index: int) -> int | None:
        """The main word of the predicate that begins at `index`, if one does."""
        verb = index
        while verb < self.end and self.words[verb] not in group("copula"):
            if self.words[verb] == "secara":
                verb += 1
            elif self.tokens[verb].tag not in _HELPERS:
                break
            verb += 1
        if verb >= self.end:
            return None
        token = self.tokens[verb]
        if token.tag == "VERB" or token.is_in("copula"):
            return verb
        has_helper = any_tagged(self.tokens[index:verb], "AUX")
        is_stated = token.tag in ("ADJ", "ADP") and any(
            other.reading.head == token.start and other.reading.role == "nsubj"
            for other in self.tokens[:index]
            if not other.is_in("relative")
        )
        return verb if is_stated or (has_helper and token.tag in ("ADJ", "NOUN", "ADP")) else None

    def last_verb(self) -> int:
        """The last of the main verbs in a row, as in `berhasil menangkap`."""
        verb = self.verb or 0
        while not self.is_copular and verb + 2 < self.end:
            step = 2 if self.words[verb + 1] == "untuk" else 1
            if self.tokens[verb + step].tag != "VERB":
                break
            verb += step
        return verb

    def is_flat(self, start: int, end: int) -> bool:
        """Whether no other clause begins between the two places."""
        return not any(
            self.tokens[i].tag in ("VERB", "SCONJ", "AUX") for i in self.outside(start, end)
        )

    def attachments(self, start: int) -> list[int]:
        """The earlier words on which the words from `start` on depend."""
        return list(self._hanging(start).values())

    def attachment_chance(self, start: int) -> float:
        """How sure the tagger is of the first of `attachments`."""
        return next((self.tokens[i].reading.head_chance for i in self._hanging(start)), 0.0)

    def resumes_after(self, start: int) -> bool:
        """Whether a later `, dan` closes no list of its own, and so takes up something earlier."""
        commas = [i for i in self.outside(start, self.end - 1) if self.words[i] == ","]
        closers = [i for i in commas if self.words[i + 1] in group("separator")]
        return len(closers) > 1 or (bool(closers) and closers[0] == commas[0])

    def continues_main(self, cut: int, start: int) -> bool:
        """Whether what begins at `start` belongs to the main predicate, which `cut` ends."""
        if self.verb is None or self.predicate is None:
            return False
        if self.is_flat(self.last_verb() + 1, cut):
            return True
        heads = self.attachments(start)
        return bool(heads) and self.is_main(heads[0])

    def is_main(self, index: int) -> bool:
        """Whether the word is in the main predicate, or in one joined to it."""
        if self.predicate is None or self.verb is None:
            return False
        if self.predicate <= index <= self.last_verb():
            return True
        if self.is_copular and index == self.head(self.verb):
            return True
        head = self.head(index)
        is_joined = self.tokens[index].reading.role == "conj" and self.tokens[index].tag == "VERB"
        return is_joined and head is not None and head < index and self.is_main(head)

    def _hanging(self, start: int) -> dict[int, int]:
        places = (i for i in self.outside(start) if self.tokens[i].tag not in ("PUNCT", "CCONJ"))
        return {i: head for i in places if (head := self.head(i)) is not None and head < start}

    def _main_start(self) -> int | None:
        """Past a clause that opens the sentence, whose verb is not the main one."""
        lead = ("CCONJ", "PUNCT", "ADV")
        first = next((i for i in range(self.end) if self.tokens[i].tag not in lead), 0)
        if not self.end or self.tokens[first].tag not in ("SCONJ", "ADP"):
            return 0
        if self.words[first + 1 : first + 2] in (["itu"], ["ini"], [","], ["begitu"]):
            return 0
        is_clause = self.tokens[first].tag == "SCONJ"
        closers = [i + 1 for i in self.outside(first) if self.words[i] in (",", "maka")]
        # Setelah perang ia pindah ke Solo, lalu ...: this comma closes nothing.
        for index in self.outside(first + 2, closers[0] if closers else None):
            is_subject = self.words[index] in group("subject_pronoun") and self.verb_from(index + 1)
            if is_subject and self.tokens[index - 1].tag not in ("ADP", "SCONJ", "CCONJ"):
                return index
        if is_clause and "maka" in self.words:
            return self.words.index("maka") + 1
        return closers[0] if closers else None if is_clause else 0

    def _find_predicate(self) -> int | None:
        start = self._main_start()
        if start is None:
            return None
        places = (i for i in self.outside(start) if self._is_free(i, start))
        free = {i: verb for i in places if (verb := self.verb_from(i)) is not None}
        if not free:
            return None
        first, *later = free
        copulas = [i for i in free if self.words[free[i]] in ("adalah", "ialah")]
        # X, dikenal sebagai Y, adalah ...: what comes before such a copula only describes X.
        is_set_off = bool(copulas) and self.words[copulas[0] - 1] == ","
        if is_set_off and not self.tokens[free[first]].is_in("copula"):
            return copulas[0]
        before = self.tokens[first - 1]
        is_first = self.is_flat(start + (self.tokens[start].tag == "SCONJ"), first)
        if is_first and first and before.is_added:
            return first
        if tops := [i for i in free if self.is_parsed and self._is_top(i, free[i])]:
            return tops[0]
        # Bus berisi 30 orang menabrak ...: a first verb may only describe the subject.
        is_marked = any_tagged(self.tokens[first : free[first] + 1], "AUX")
        follows_whole = first > 0 and (before.tag == "PRON" or before.is_in("demonstrative"))
        is_alone = not later or not self.is_flat(free[first] + 1, later[0])
        if is_first and (is_marked or follows_whole or is_alone):
            return first
        # The subject holds a relative clause, and only one verb is left over for it.
        is_only = all(t.tag != "SCONJ" or t.is_in("relative") for t in self.tokens[start:first])
        is_left = first in copulas or (not later and is_marked)
        return first if self.is_parsed and is_only and is_left else None

    def _is_free(self, index: int, start: int) -> bool:
        if index == start:
            return True
        before = self.tokens[index - 1]
        if before.tag == "VERB":
            # orang yang hadir dapat ...
            return self.tokens[index].tag == "AUX" or self.tokens[index].reading.role == "root"
        if before.tag == "ADV":
            return (
                index > 1
                and self.words[index - 1] in ("lalu", "saja", "pun")
                and self.tokens[index - 2].tag == "NOUN"
            )
        return before.tag in (*NOMINAL, "ADJ", "PUNCT", "X") and self.words[index - 1] != "secara"

    def _is_top(self, index: int, verb: int) -> bool:
        places = [*range(index, verb + 1)]
        if verb + 1 < self.end and self.tokens[verb + 1].tag == "VERB":
            places.append(verb + 1)
        if (
            self.words[verb] in group("copula")
            and (noun := self.head(verb)) is not None
            and noun > verb
        ):
            places.append(noun)
        return any(not self.tokens[i].is_added and self.head(i) is None for i in places)

    def _find_subject(self) -> int | None:
        if not self.predicate:
            return None
        places = self.outside(self._main_start() or 0, self.predicate)
        starts = [i for i in places if i == places[0] or self.words[i - 1] in (",", "maka")]
        # Januari 1899, Van Heutsz ...: the tree tells a subject from a phrase before it.
        while len(starts) > 1 and self.tokens[starts[0]].reading.role == "obl":
            del starts[0]
        for start in starts:
            while start < self.predicate and self.tokens[start].tag in ("ADV", "CCONJ"):
                start += 1
            is_time = self.words[start] in group("time_noun") or (
                self.words[start].endswith("nya") and self.words[start + 1] == ","
            )
            if start < self.predicate and self.tokens[start].tag in NOMINAL and not is_time:
                return start
        if self.tokens[self.predicate - 1].tag == "PRON" and self.predicate > 1:
            return self.predicate - 1 if self.tokens[self.predicate - 2].tag != "ADP" else None
        for index in places:
            head, token = self.head(index), self.tokens[index]
            is_subject = token.reading.role == "nsubj" and token.tag in NOMINAL
            if (
                is_subject
                and (head is None or head >= self.predicate)
                and self.tokens[index - 1].tag != "ADP"
            ):
                while index and self.words[index - 1] in group("article"):
                    index -= 1
                return index
        return None
