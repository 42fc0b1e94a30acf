"""How do notebooks become a web site? Read publish.py first."""
