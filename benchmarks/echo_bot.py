"""The peer for throughput: a bare python-telegram-bot program that repeats each message."""

import sys

from telegram.ext import Application, MessageHandler, filters


async def echo(update, _):
    await update.message.reply_text(update.message.text, do_quote=True)


if __name__ == "__main__":
    url, token, concurrency = sys.argv[1:]
    builder = Application.builder().token(token).base_url(f"{url}/bot")
    builder.base_file_url(f"{url}/file/bot").concurrent_updates(int(concurrency))
    application = builder.build()
    application.add_handler(MessageHandler(filters.TEXT, echo))
    application.run_polling()
