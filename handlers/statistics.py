"""/statistik: use, corrections, speed and waiting work."""

from base64 import b64decode
from datetime import date, timedelta

from handlers.paging import View
from handlers.records import TaskUse
from handlers.replies import File, FileKind, Reply
from handlers.text import Piece, bold
from handlers.turn import Source, Turn
from handlers.wording import Words

DAYS = 14


async def show(turn: Turn, source: Source) -> None:
    words, examples = turn.words, turn.store.examples
    usage = turn.store.log.usage(DAYS)
    total = sum(use.count for use in usage.tasks)
    lines: list[Piece] = [
        bold(words("statistics.title", days=DAYS)),
        words("statistics.total", answers=words.number(total), people=words.number(usage.people)),
        *(line for use in usage.tasks for line in _task_lines(words, use)),
        "",
        words("statistics.queue", count=turn.services.queue_depth()),
        words("statistics.pending", count=sum(examples.counts("pending").values())),
        words("statistics.approved", count=sum(examples.counts("approved").values())),
    ]
    await turn.send(View(lines))
    days = [date.today() - timedelta(days=back) for back in reversed(range(DAYS))]
    bars = [(f"{day.day}/{day.month}", usage.daily.get(day.isoformat(), 0)) for day in days]
    title = words("statistics.chart")
    drawn = await turn.work("chart", {"title": title, "bars": bars})
    chart = File(FileKind.PHOTO, "chart.png", b64decode(drawn["png"]))
    await turn.channel.send(Reply(title, file=chart))


def _task_lines(words: Words, use: TaskUse) -> list[Piece]:
    corrected = round(100 * use.corrected / use.count)
    median, p95 = (words.number(1000 * time) for time in (use.median_seconds, use.p95_seconds))
    return [
        "",
        bold(words(f"task.{use.task}")),
        words("statistics.use", answers=words.number(use.count), corrected=corrected),
        words("statistics.latency", median=median, p95=p95),
    ]
