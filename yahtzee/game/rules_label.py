"""How a stored file names its rules. House rules are known by a digest, so that no others can pass for them."""

import hashlib
from dataclasses import MISSING, fields

from yahtzee.game.rules import NAMED_RULES, Rules

HOUSE_RULES = "house rules"


def short_label(rules: Rules) -> str:
    """Such as "official" or "house rules 1f0c33a7": short enough for every row of a large table."""
    named = next((name for name, game in NAMED_RULES.items() if game == rules), None)
    return named or f"{HOUSE_RULES} {rules_digest(rules)}"


def rules_digest(rules: Rules) -> str:
    """Of the settings that differ from their defaults, so that a setting added later leaves old digests valid."""
    settings = [rule for rule in fields(rules) if rule.default is not MISSING]
    changed = sorted(
        (rule.name, getattr(rules, rule.name)) for rule in settings if getattr(rules, rule.name) != rule.default
    )
    return hashlib.sha256(repr(changed).encode()).hexdigest()[:8]
