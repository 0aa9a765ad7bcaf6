"""`python bot.py` is the `lugas` command."""

from bot.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
