"""Put names, lids and dice into speech, and join phrases into a safe text for a synthesiser."""

import re
import unicodedata

from shutbox.play.standings import Player
from shutbox.referee.view import View
from shutbox.variants import Dice, Lids
from shutbox.wording.phrases import NAME, listed, who
from shutbox.wording.words import OWN_NAME, Words, meaning

Phrases = list[str]

# Synthesisers take orders in [[brackets]], in <tags> and after control characters.
_NOT_WORDS = re.compile(r"[\[\]<>\x00-\x1f\x7f-\x9f]")
# espeak-ng skips these in some languages. A dash is a minus only at the start of a number.
_SIGNS = {
    re.compile(r"\N{MINUS SIGN}|(?<!\w)-(?=\d)"): meaning("spoken, for the sign", "minus"),
    re.compile(r"\N{MULTIPLICATION SIGN}"): meaning("spoken, for the sign", "times"),
}
# espeak-ng spells out a word with one of these, as in Vietnamese, but reads the plain letter.
_RARE_ACCENTS = re.compile("[\u1e00-\u1eff]")
_AFTER_A_NUMBER = meaning(
    "ends a spoken phrase after a number: a full stop, unless that would make it an ordinal", "."
)


def spoken(phrases: Phrases, say: Words) -> str:
    def sentence(phrase: str) -> str:
        if phrase[-1] in ".!?…,:":
            return phrase
        return phrase + (say(_AFTER_A_NUMBER) if phrase[-1].isdigit() else ".")

    return " ".join(map(sentence, filter(None, (_in_words(each, say) for each in phrases))))


def _in_words(phrase: str, say: Words) -> str:
    def name(marked: re.Match[str]) -> str:
        given, stand_in = marked.groups()
        if given != stand_in and (sayable := _sayable(given, say)):
            return sayable
        seat = re.sub(r"\D", "", stand_in)
        return say("Player {seat}", seat=seat) if seat else stand_in

    text = _NOT_WORDS.sub(" ", NAME.sub(name, phrase))
    for sign, word in _SIGNS.items():
        text = f" {say(word)} ".join(sign.split(text))
    return " ".join(text.split())


def _sayable(name: str, say: Words) -> str:
    """Return nothing for a name in a script that the language's voice would only spell out."""
    name = _RARE_ACCENTS.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], name)
    scripts = {_script_of(letter) for letter in name if letter.isalpha()} - {"MODIFIER"}
    return name if scripts <= {"LATIN", _script_of(say(OWN_NAME)[0])} else ""


def _script_of(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def name_of(player: Player, say: Words) -> str:
    if player.rival:
        return say(meaning("spoken: the rival's name", "The box"))
    return who(player, say)


def faces(dice: Dice, say: Words) -> str:
    if len(dice) == 2:
        return say("{first} and {second}", first=dice[0], second=dice[1])
    return say("One die: {face}", face=dice[0]) if dice else ""


def lids_moved(before: View, view: View, say: Words) -> Phrases:
    """Name the lids that have moved, except for the rival's lids and broken ones."""
    if before.is_the_rivals_turn or view.is_the_rivals_turn:
        return []
    return up_and_down(before.down - view.broken, view.down - view.broken, say)


def up_and_down(before: Lids, after: Lids, say: Words) -> Phrases:
    phrases = []
    if lifted := before - after:
        phrases.append(say.plural("{lids} up", "{lids} up", len(lifted), lids=listed(lifted)))
    if shut := after - before:
        phrases.append(say.plural("{lids} down", "{lids} down", len(shut), lids=listed(shut)))
    return phrases


def lift(lids: Lids, say: Words) -> str:
    return say("Lift {lids}", lids=listed(lids)) if lids else ""
