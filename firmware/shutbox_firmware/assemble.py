"""Puts a box together. This is the only place that knows all of its parts."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from shutbox.moves import NO_LIDS
from shutbox.play.features import BoxFeatures
from shutbox.play.ways import Roll
from shutbox.referee.referee import Referee
from shutbox.wording import faults
from shutbox_firmware import languages
from shutbox_firmware.drivers.panel import Bus, Panel
from shutbox_firmware.outputs.screen import ScreenWorker
from shutbox_firmware.runtime import dice
from shutbox_firmware.runtime.recovery import Recovery
from shutbox_firmware.runtime.regulars import Regulars
from shutbox_firmware.settings.sections import Settings, SpeakerSettings
from shutbox_firmware.store.clock import COMPUTERS, Clock
from shutbox_firmware.store.saver import Saver

if TYPE_CHECKING:
    from gpiozero import Factory

    from shutbox_firmware.link.transport import Transport
    from shutbox_firmware.outputs.voice import Speaker
    from shutbox_firmware.runtime.service import Service
    from shutbox_firmware.web.starter import WebStarter


class Box(NamedTuple):
    service: "Service"
    pages: "WebStarter | None"


def assemble(
    settings: Settings,
    state_dir: Path,
    open_pins: Callable[[], "Factory"],
    open_bus: Callable[[int], Bus],
    roll: Roll,
    transport: "Transport | None" = None,
    clock: Clock = COMPUTERS,
    reports: Path | None = None,
    random: Callable[[], float] = dice.SOURCE.random,
    speaker: "Speaker | None" = None,
) -> Box:
    """The first frame is drawn early. The link and the pages are imported only if they are on.

    `reports` is where the Wi-Fi's and the hub's programs report. With none, they are simulated.
    With no `speaker`, the voice has the machine's own.
    """
    link, network = settings.link, None
    if settings.has_its_own_network:
        from shutbox_firmware.runtime.own_network import OwnNetwork

        network = OwnNetwork(settings, reports)
        link, transport = network.link, transport or network.transport()
    is_linked = bool(link.broker or transport)
    regulars = Regulars()
    features = BoxFeatures(
        web=bool(settings.web.listen),
        name=link.own_name if is_linked else "",
        new_key=lambda: os.urandom(8).hex(),
        regulars=regulars.people,
        head_starts=regulars.head_starts,
        random=random,
        hotspot=network.hotspot if network else None,
        languages=languages.own_names,
    )
    recovery = Recovery(partial(Referee, roll=roll, features=features))
    warnings = [faults.DOUBTFUL_SETTING.about(warning=text) for text in settings.warnings]
    with ExitStack() as if_it_fails:
        saver = Saver(state_dir, settings.for_the_game, clock)
        if_it_fails.callback(saver.drop)
        screen = ScreenWorker(settings.display, Panel(settings.display, open_bus))
        if_it_fails.callback(screen.close)
        # No screen that a box can start on shows the lids, so this need not wait for the pins.
        first = recovery.referee_for(saver.game, NO_LIDS).view
        screen.show_at_once(first, languages.words_for(first.options.language))

        from shutbox_firmware.drivers.board import Board
        from shutbox_firmware.outputs.voice import VoiceWorker
        from shutbox_firmware.runtime.service import Service

        board = Board(settings.pins, open_pins())
        if_it_fails.callback(board.close)
        voice = VoiceWorker(lambda: speaker or _real_speaker(settings.speaker))
        service = Service(board, screen, voice, saver, recovery, warnings, regulars)
        if_it_fails.pop_all()
    for watch in network.watches if network else ():
        service.attach(watch)
    member = pages = None
    if is_linked:
        from shutbox_firmware.link import teaching
        from shutbox_firmware.link.dates import Dates
        from shutbox_firmware.link.member import Member
        from shutbox_firmware.link.sharing import Sharing
        from shutbox_firmware.link.transport import Mqtt

        member = Member(service, link, transport or Mqtt(link), features.web)
        member.add(Sharing(service, member.here, member.publish, wake=member.mail.set))
        member.add(Dates(clock, member.here, member.publish))
        relay = teaching.as_a_box(service, member, member.here)
        service.is_paused = lambda: relay.is_paused
        service.attach(member)
    if is_linked or features.web:
        from shutbox_firmware.competitions.steward import Steward

        service.attach(Steward(service, member))
    if features.web:
        from shutbox_firmware.web.starter import WebStarter

        pages = WebStarter(service, settings.web, member)
        service.attach(pages)
        if network:
            network.tell_of_its_address(pages.prefer)
    return Box(service, pages)


def _real_speaker(settings: SpeakerSettings) -> "Speaker":
    from shutbox_firmware.drivers.speaker import EspeakSpeaker  # the voice is off by default

    return EspeakSpeaker(settings)
