"""JSON Lines that people can read too."""

import json
import re
from collections.abc import Mapping

# Some readers would end the line at these.
_BREAKS = re.compile("[\x85\u2028\u2029]")


def json_line(fields: Mapping[str, object]) -> str:
    text = json.dumps(fields, ensure_ascii=False)
    return _BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
