"""What did the handheld send over its cable? Read export.py first."""
