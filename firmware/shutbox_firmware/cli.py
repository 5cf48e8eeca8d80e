"""The `shutbox` command. Each command imports what it needs, so that none waits for another's."""

import argparse
import logging
import sys
from collections.abc import Sequence
from contextlib import closing

from shutbox.rules import CHOICES
from shutbox_firmware.errors import BoxError
from shutbox_firmware.stop import Stop

# The unit in systemd/ powers the Pi off when the service exits with this status.
POWER_OFF = 80


def _run(args: argparse.Namespace) -> int:
    stop = Stop()
    from shutbox_firmware import dice, realtime
    from shutbox_firmware.hardware.backend import open_pins
    from shutbox_firmware.hardware.panel import open_i2c
    from shutbox_firmware.service import Service
    from shutbox_firmware.settings_file import load_settings

    settings = load_settings(args.config)
    with closing(open_pins(settings.pins.backend)) as pins:
        service = Service(settings, pins, open_i2c, dice.roll)
        realtime.run(service, stop)
    return POWER_OFF if service.switched_off else 0


def _sim(args: argparse.Namespace) -> int:
    stop = Stop()
    from shutbox_firmware.settings_file import load_settings
    from shutbox_firmware.simulator import simulate

    simulate(load_settings(args.config), args.port, not args.no_browser, stop)
    return 0


def _odds(args: argparse.Namespace) -> int:
    from shutbox_firmware.odds_report import report

    print(report(args))
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="shutbox", description="A self-scoring Shut the Box.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    box = argparse.ArgumentParser(add_help=False)
    box.add_argument("--config", metavar="FILE", help="a TOML settings file")

    run = commands.add_parser("run", parents=[box], help="play on a Raspberry Pi's pins")
    run.set_defaults(command=_run)

    sim = commands.add_parser("sim", parents=[box], help="play in a browser, on mock pins")
    sim.add_argument("--port", type=_port, metavar="N", help="default: 8000, or any that is free")
    sim.add_argument("--no-browser", action="store_true", help="only print the address")
    sim.set_defaults(command=_sim)

    odds = commands.add_parser("odds", help="the exact odds of a board, and of each move")
    odds.add_argument("--tiles", default="9", metavar="N", help="the number of lids, 2 to 12")
    for flag, key in ("--flips", "flips"), ("--one-die", "one_die"), ("--scoring", "scoring"):
        odds.add_argument(flag, metavar="KIND", help=", ".join(CHOICES[key]))
    odds.add_argument("--open", metavar="1,2,5", help="the open lids (default: all)")
    odds.add_argument("--dice", metavar="3,5", help="a throw, to rank its moves")
    odds.add_argument("--json", action="store_true", help="print JSON")
    odds.set_defaults(command=_odds)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        return int(args.command(args))
    except BoxError as error:
        print(f"shutbox: {error}", file=sys.stderr)
        return 1
