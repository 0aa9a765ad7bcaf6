"""The learning loop: model versions, retraining behind a gate, and import and export."""
