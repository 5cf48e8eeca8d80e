"""Describe a rule set for a guest, in plain words and not those of the settings file."""

from shutbox.play.classroom import Classroom
from shutbox.rules import Rules, name_of
from shutbox.variants import VARIANTS
from shutbox.wording.rules import KEYS, game_and_length, has_an_unusual_elimination, value_of
from shutbox.wording.words import Words

# The length of a match already says how it ends.
_HOUSE_RULES = [key for key in (*VARIANTS, "outright") if key != "ends"]


def label_of(rules: Rules, classroom: Classroom | None, head_start: bool, say: Words) -> str:
    """Describe a rule set in enough words to tell it from any other."""

    def rule(key: str, value: object) -> str:
        return say(
            "{rule}: {value}", rule=say(KEYS[key].label), value=say(value_of(key, value).label)
        )

    usual = Rules.named(name_of(rules))
    items = [game_and_length(rules, say)]
    if rules.tiles != usual.tiles:
        items.append(say.plural("{count} lid", "{count} lids", rules.tiles))
    if has_an_unusual_elimination(rules):
        items.append(rule("ends", rules.ends))
    changed = (key for key in _HOUSE_RULES if getattr(rules, key) != getattr(usual, key))
    items += [rule(key, getattr(rules, key)) for key in changed]
    if head_start:
        items.append(say("With a head start"))
    if classroom:
        items.append(say("In class: {level}", level=say(value_of("level", classroom.level).label)))
        if classroom.lesson:
            items.append(say("Shared dice"))
    return " · ".join(items)
