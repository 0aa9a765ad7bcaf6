"""Everything that the bot keeps, in one SQLite file."""
