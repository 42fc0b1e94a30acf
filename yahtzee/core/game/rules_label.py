"""How a stored file names its rules. House rules are known by a digest, so that no others can pass for them."""

import hashlib
from dataclasses import MISSING, fields

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee.core.game.rules import NAMED_RULES, Rules, named_rules

HOUSE_RULES = "house rules"


def short_label(rules: Rules) -> str:
    """Such as "official" or "house rules 1f0c33a7": short enough for every row of a large table."""
    named = next((name for name, game in NAMED_RULES.items() if game == rules), None)
    return named or f"{HOUSE_RULES} {rules_digest(rules)}"


def labelled_rules(label: str, name: str, given: Rules | None) -> Rules:
    """The rules that the file of this name means by its label. House rules must be the ones given."""
    label = " ".join(label.lower().split())
    if named := named_rules(label):
        return named
    if not label.startswith(HOUSE_RULES):
        raise YahtzeeError(f"{name} names the rules {quoted(label)}, which are neither a named game nor house rules.")
    if not given or short_label(given) != label:
        differ = f", and the {given.title} given are not those" if given else ""
        raise YahtzeeError(f"The values in {name} are for {quoted(label)}{differ}. Give their file as the rules.")
    return given


def rules_digest(rules: Rules) -> str:
    """Of the settings that differ from their defaults, so that a setting added later leaves old digests valid."""
    settings = [rule for rule in fields(rules) if rule.default is not MISSING]
    changed = sorted(
        (rule.name, getattr(rules, rule.name)) for rule in settings if getattr(rules, rule.name) != rule.default
    )
    return hashlib.sha256(repr(changed).encode()).hexdigest()[:8]
