"""Which few rules of thumb come closest to perfect play? Read derivation.py first."""
