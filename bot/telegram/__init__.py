"""The bot on Telegram. An update goes: source, admission, inbox, its chat's lane, conversation."""
