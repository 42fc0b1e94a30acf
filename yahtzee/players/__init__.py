"""Ways of playing, behind one interface."""
