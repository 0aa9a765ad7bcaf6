"""The running program: command line, Telegram wiring, storage, jobs and retraining."""
