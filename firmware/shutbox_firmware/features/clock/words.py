"""Holds the words for the box's clock, and for the evenings that have no date."""

from shutbox.wording.words import N_, Table, meaning, plural

IMPOSSIBLE_DATE = N_("This device's date cannot be right. Set it, or use another device.")
NOT_A_ZONE = N_("This device's time zone is not one that the box can use.")
NOT_NEEDED = N_("The box gets its date by itself, so it was not changed.")
NOT_INSTALLED = N_(
    "This box cannot set its own clock: that part of shutbox is not installed. "
    "Install it again from its card. Until then, give each evening its date here."
)
NOT_SET = N_("The box's clock did not take the date. Switch it off and on, and try again.")
NOT_A_DATE = N_("Give a date, and about when play began.")
NO_SUCH_EVENING = N_("That evening's date can no longer be changed.")
DATE = meaning("a date, in figures", "{year}-{month}-{day}")
TOO_EARLY = N_("It cannot be before {date}: evenings stay in the order of play.")
TOO_LONG_AGO = N_("It cannot be before 2025.")
TOO_LATE = N_("It cannot be after {date}: evenings stay in the order of play.")

WORDS: Table = {
    # These stand wherever a date would be shown.
    "clock.undated": N_("Undated"),
    "clock.undated-evening": N_("Undated evening {number}"),
    "clock.undated-short": N_("Undated {number}"),
    # These describe and set the clock.
    "clock.unknown": N_("The box does not know the date, so tonight's records have none."),
    "clock.network": N_("{time}, from the network."),
    "clock.from-the-module": N_("{time}, from the clock module."),
    "clock.given": N_("{time}, from a phone or a linked box."),
    "clock.computer": N_("{time}, from this computer."),
    "clock.differs": N_("This device says {time}."),
    "clock.no-module": N_("With no clock module, it forgets the date when it is switched off."),
    "clock.module-stopped": N_(
        "Its clock module did not keep the time. Unless the module is new, it needs a battery."
    ),
    "clock.other-zone": N_(
        "The box is in another time zone than this device. "
        "Its evenings end at {time} by this device's clock, and not at 6 in the morning."
    ),
    "clock.set": N_("Take the date from this device"),
    "clock.set-the-zone": N_("Use this device's time zone"),
    "clock.zone-not-set": N_("The date is set, but the box could not take this time zone."),
    "clock.setting": N_("Setting the date…"),
    "clock.was-set": N_("The date is set."),
    "clock.zone-was-set": N_("The date is set, and the box is now in the time zone {zone}."),
    "clock.confirm": N_(
        "This device says {time}, but the box has play that is dated {last}. Is this device right?"
    ),
    # These give an evening its date.
    "clock.give-dates": N_("Give each evening its date"),
    "clock.more-undated": N_("Older ones are listed once these have their dates."),
    "clock.change-a-date": N_("Change an evening's date"),
    "clock.tonight": N_("{evening}, tonight"),
    "clock.matches": plural("{count} match", "{count} matches"),
    "clock.date": N_("Date"),
    "clock.hour": N_("From about"),
    "clock.hour-on-the-box": N_("From about, in the box's zone"),
    "clock.save": N_("Save"),
    "clock.dated": N_("That evening is now {date}, from {hour}."),
    "clock.dated-in-order": N_(
        "That evening is now {date}. It starts at {hour}, so that it stays in the order of play."
    ),
}
