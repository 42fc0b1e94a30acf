"""What does an export show about its handheld? Read diagnosis.py first."""
