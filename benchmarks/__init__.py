"""Measurements of Lugas beside its peers. Run `python -m benchmarks`."""
