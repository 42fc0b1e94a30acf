"""What any folder may need: errors, results, safe files, the cache and threads. Read result.py first."""
