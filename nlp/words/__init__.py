"""Knowledge of single words that several tasks share."""
