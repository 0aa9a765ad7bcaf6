"""The largest recording that Lugas accepts."""

MAX_BYTES = 20 * 1024 * 1024
MAX_SECONDS = 30 * 60
