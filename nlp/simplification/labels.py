"""What the tagger predicts, shared by its training and its runtime."""

ADAPTER = "adapter.npz"
HEADS = "heads.npz"

TAGS = (
    "NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP", "AUX", "PRON", "DET", "NUM", "CCONJ", "SCONJ",
    "PART", "PUNCT", "X",
)  # fmt: skip
ROLES = (
    "other", "root", "nsubj", "obj", "obl", "nmod", "acl", "advcl", "xcomp", "ccomp", "conj",
    "appos", "parataxis",
)  # fmt: skip
# How a new sentence opens: there is none, with the source's own words, by repeating a
# noun (or with a pronoun), or with a connective.
OPENERS = ("none", "plain", "echo", "connective")
CHANGES = ("keep", "replace", "drop")
UNLABELLED = -100
