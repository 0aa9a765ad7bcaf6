import pytest
from PIL import Image

from nlp.speech.audio import RATE
from tests.speech.sounds import NOTE, encoded, samples_of, wordless


def test_json_from_a_file_a_pipe_and_a_list_of_names(lugas):
    def starts(*words, stdin=b""):
        return [
            row["start"]
            for row in lugas("voice", "--json", "--no-transcribe", *words, stdin=stdin).rows
        ]

    assert len(starts(NOTE)) == 3
    assert starts(stdin=NOTE.read_bytes()) == starts(NOTE)
    assert starts("--lines", stdin=f"{NOTE}\n\n{NOTE}\n") == 2 * starts(NOTE)


def test_subtitles_picture_and_clips(lugas):
    rows = lugas("voice", NOTE, "--engine", "light", "--json").rows
    words = ("voice", NOTE, "--engine", "light", "--vtt", "--picture", "a.png", "--clips", "clips")
    assert lugas(*words).out.count("-->") == len(rows)
    with Image.open(lugas.folder / "a.png") as picture:
        colours = {colour for _, colour in picture.crop((0, 70, *picture.size)).getcolors(9999)}
    assert {(0x00, 0x63, 0xB2), (0xFD, 0xEE, 0xC2), (0xD5, 0x5E, 0x00)} <= colours
    seconds = [len(samples_of(clip)) / RATE for clip in sorted((lugas.folder / "clips").iterdir())]
    assert seconds == pytest.approx([row["end"] - row["start"] + 0.4 for row in rows], abs=0.1)
    assert "not empty" in lugas(*words).error


def test_a_bad_file_is_named_and_the_rest_are_done(lugas):
    result = lugas("voice", "--no-transcribe", lugas.write("a.ogg", "teks"), "gone.ogg", NOTE)
    assert result.status == 1
    assert "a.ogg: The file is damaged" in result.error
    assert "gone.ogg: No such file" in result.error
    assert result.out.count("0:0") >= 3


def test_silence_says_so(lugas):
    result = lugas("voice", stdin=encoded(wordless()["silence"]))
    assert (result.status, result.out) == (0, "")
    assert "No speech" in result.error
