"""The Extras page has the voice, the language, and the rules that the Game page lacks."""

from dataclasses import replace
from functools import partial

from shutbox.menu.game_pages import more_rules
from shutbox.menu.page import Choice, Page, change_to, numbered
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game

# These are fixed, so that a new rule does not move them. Lids 8 and 9 are still down from opening
# this page.
_LANGUAGE, _VOICE = 6, 7


def extras_page(features: BoxFeatures, game: Game) -> Page:
    voice = game.options.voice
    choices = {_VOICE: Choice("voice-off" if voice else "voice-on", change_to(voice=not voice))}
    if game.options.locked:
        return Page("extras", choices)
    choices = {_LANGUAGE: Choice("languages", opens=partial(_languages_page, features))} | choices
    rules = more_rules(features, game, back=partial(extras_page, features))
    if game.fixture:
        rules = [replace(choice, refusal="competition") for choice in rules]
    return Page("extras", dict(enumerate(rules, 1)) | choices, has_rule_choices=True)


def _languages_page(features: BoxFeatures, game: Game) -> Page:
    choices = [
        Choice(
            f"language/{tag}",
            change_to(language=tag),
            about={"language": name},
            current=tag == game.options.language,
        )
        for tag, name in features.languages().items()
    ]
    return numbered("languages", choices)
