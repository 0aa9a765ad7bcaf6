"""Opening a recording, and refusing one that is too big, cut off or damaged."""

import io
import zlib
from os import PathLike
from pathlib import Path

import av
from av.container import InputContainer

from nlp.errors import InputError
from nlp.speech.limits import MAX_BYTES, MAX_SECONDS

# A file's path, or its bytes.
Source = str | PathLike[str] | bytes

# Playlists are left out, since they would make FFmpeg open other files and addresses.
FORMATS = "ogg,wav,w64,mp3,aac,flac,mov,matroska,avi,asf,aiff,caf,amr,au,ac3,flv,mpeg,mpegts,wv"
# A recorder that streams its output writes a size at least this large, since it cannot know.
UNKNOWN_WAV_BYTES = 0x7FFF0000
LONGEST_PACKET_SECONDS = 0.5
REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))

PROBLEMS = {
    "empty": "The recording is empty.",
    "too_large": f"The file is larger than {MAX_BYTES >> 20} MB. Send it in parts.",
    "too_long": f"The recording is longer than {MAX_SECONDS // 60} minutes. Send it in parts.",
    "no_audio": "The file has no sound track.",
    "corrupt": "The file is damaged, or is not audio or video in a usual format.",
    "truncated": "The file is cut off before its end. Save or send it again.",
}


def refusal(reason: str) -> InputError:
    return InputError(PROBLEMS[reason], reason)


def read_recording(source: Source) -> bytes:
    """The bytes of a whole recording within the limits, checked without decoding it."""
    data = source if isinstance(source, bytes) else _read(Path(source))
    if not data:
        raise refusal("empty")
    if len(data) > MAX_BYTES:
        raise refusal("too_large")
    if data.startswith(b"OggS"):
        _check_ogg_pages(data)
    size = int.from_bytes(data[4:8], "little")
    if data.startswith(b"RIFF") and len(data) < size < UNKNOWN_WAV_BYTES:
        raise refusal("truncated")
    try:
        with open_container(data) as container:
            _check_packets(container, data)
    except av.FFmpegError as error:
        raise refusal("corrupt") from error
    return data


def open_container(data: bytes) -> InputContainer:
    options = {"format_whitelist": FORMATS, "protocol_whitelist": "none"}
    return av.open(io.BytesIO(data), "r", container_options=options, metadata_errors="ignore")


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"The file cannot be read ({error.strerror}).", "missing") from error


def _check_packets(container: InputContainer, data: bytes) -> None:
    """Add up the packets, which is quick and does not rely on the header's duration."""
    if not container.streams.audio:
        raise refusal("no_audio")
    audio = container.streams.audio[0].index
    seconds = reached = 0.0
    for packet in container.demux():
        if not packet.size or not packet.time_base:
            continue
        tick = float(packet.time_base)
        length = (packet.duration or 0) * tick
        reached = max(reached, (packet.pts or 0) * tick + length)
        if packet.stream_index == audio:
            seconds += min(length, LONGEST_PACKET_SECONDS)
            if seconds > MAX_SECONDS + 1:
                raise refusal("too_long")
    # Only these formats state their length; FFmpeg guesses that of the others.
    name = container.format.name
    stated = name.startswith(("mov", "matroska", "flac")) or (
        name == "mp3" and (b"Xing" in data[:4096] or b"Info" in data[:4096])
    )
    if stated and (container.duration or 0) / av.time_base > reached + 1:
        raise refusal("truncated")


def _check_ogg_pages(data: bytes) -> None:
    """FFmpeg skips a bad or missing page in silence, and its words would be lost with it."""
    start, ended = 0, False
    while data.startswith(b"OggS", start):
        body = start + 27 + sum(data[start + 26 : start + 27])
        end = body + sum(data[start + 27 : body])
        if end > len(data):
            raise refusal("truncated")
        page = data[start:end]
        # Ogg's checksum is zlib's with the bits mirrored and no inversion.
        mirrored = (page[:22] + bytes(4) + page[26:]).translate(REVERSED_BITS)
        checksum = zlib.crc32(mirrored, 0xFFFFFFFF) ^ 0xFFFFFFFF
        if checksum.to_bytes(4, "big").translate(REVERSED_BITS) != page[22:26]:
            raise refusal("corrupt")
        start, ended = end, bool(page[5] & 4)
    # Some recorders never mark the last page, so only stray bytes after it count as damage.
    if start < len(data) and not ended:
        raise refusal("corrupt")
