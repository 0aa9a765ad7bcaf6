"""The one pretrained encoder, and the adapters that fit it to each task."""
