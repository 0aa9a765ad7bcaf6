"""What the running bot counts, in Prometheus's format. No label names a person or a chat."""

from prometheus_client import Counter, Gauge, Histogram

UPDATES = Counter("lugas_updates", "Updates that were dealt with.", ["lane", "outcome"])
REPLY_SECONDS = Histogram(
    "lugas_reply_seconds",
    "Time from taking an update in to its last reply.",
    ["lane"],
    buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300),
)
TELEGRAM_FAULTS = Counter("lugas_telegram_faults", "Failed Bot API calls that may pass.", ["kind"])
STORAGE_FAULTS = Counter("lugas_storage_faults", "Writes that met a full disk or a lock.")
UPDATES_WAITING = Gauge("lugas_updates_waiting", "Updates that are confirmed and not yet answered.")
JOBS_WAITING = Gauge("lugas_jobs_waiting", "Jobs that are queued or running.")
