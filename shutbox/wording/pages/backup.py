"""Health, backups and restores, on the landlord's page. The commands say the refusals too."""

from shutbox.wording.pages import Table, plural
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "health.heading": later("Health"),
    "health.faults": later("Faults"),
    "health.no-faults": meaning("faults", "None"),
    "health.pupils": later("Pupils' names"),
    "health.space": later("Space"),
    "health.free": later("{free} free. The records take {used}."),
    "health.nearly-full": later("Nearly full: {free} free. The records take {used}."),
    "health.space-unknown": later("The card does not answer."),
    "health.clock": later("Clock"),
    "health.link": meaning("to other boxes", "Link"),
    "health.not-linked": later("This box plays on its own."),
    "health.no-link": later("No link: {trouble}."),
    "health.linked": plural(
        "This is {name}, in the room “{room}” with {count} other box.",
        "This is {name}, in the room “{room}” with {count} other boxes.",
    ),
    "health.linked-alone": later("This is {name}, in the room “{room}”. No other box is on."),
    "health.last-backup": later("Last backup"),
    "health.never": later("None has been taken."),
    "health.undated": later("Taken while the box did not know the date"),
    "health.matches-since": plural("{count} match since", "{count} matches since"),
    "health.version": later("Version"),
    "backup.heading": later("Backup"),
    "backup.about": later(
        "One file holds every match, player, competition and lesson. "
        "It has their names, so keep it private."
    ),
    "backup.download": later("Download a backup"),
    "backup.downloaded": later("The backup is in your downloads, as {name}."),
    "backup.broke-off": later("The backup broke off, and was not saved. Try again."),
    "backup.upload": later("Upload a backup…"),
    "backup.confirm": later(
        "Replace this box's records with those in {name}? The present ones are kept on the box."
    ),
    "backup.confirm-go-back": later(
        "Replace this box's records with copy {number}? The present ones are kept too."
    ),
    "backup.too-big": later("{name} is over {most}, which is the limit. Nothing has changed."),
    "backup.restored": plural(
        "The backup is in place, with {count} match.",
        "The backup is in place, with {count} matches.",
    ),
    "backup.gone-back": plural(
        "The box has gone back to copy {number}, with {count} match.",
        "The box has gone back to copy {number}, with {count} matches.",
    ),
    "backup.is-shared": later(
        "Its players and competitions will be shared with every linked box, and going back will "
        "not take them away."
    ),
    "backup.how-to-go-back": later("To undo that, go back to copy {number}."),
    "backup.outcome-unknown": later(
        "The box did not say how that ended. It has the old records or the new, and never a mix. "
        "Look at Records, and if they are the old ones, try again."
    ),
    "backup.kept": later("What was replaced"),
    "backup.about-kept": later("These stay until you delete them. Erasing does not reach them."),
    "backup.copy": later("Copy {number}"),
    "backup.matches": plural("{count} match", "{count} matches"),
    "backup.go-back": later("Go back"),
    "backup.delete": later("Delete"),
    "backup.confirm-delete": later("Delete copy {number}, for good?"),
    "backup.deleted": later("Copy {number} is deleted."),
    # The stages of the work.
    "backup.copying": later("Copying the records"),
    "backup.checking": later("Checking the records"),
    "backup.packing": later("Packing the backup"),
    "backup.sending": later("Sending the backup"),
    "backup.unpacking": later("Reading the backup"),
    "backup.migrating": later("Bringing the records up to date"),
    "backup.keeping": later("Keeping the present records"),
    "backup.replacing": later("Putting the backup in place"),
}

PUPILS_NEED_A_PIN = later(
    "No page shows a pupil's name without the PIN, and this box has none. So in class mode, "
    "pupils go by their box or their seat."
)

# What a restore, or erasing everything, will change.
COUNTS = {
    "matches": plural("{count} match", "{count} matches"),
    "players": plural("{count} player", "{count} players"),
    "competitions": plural("{count} competition", "{count} competitions"),
    "seasons": plural("{count} season", "{count} seasons"),
    "tries": plural("{count} try in class", "{count} tries in class"),
}
BACKUP_HAS = later("The backup has {contents}.")
BOX_HAS = later("It takes the place of {contents}.")
MATCH_STOPS = later("The match that is being played will stop.")
GAME_WILL_BE = later("The game will be “{game}”.")
GAME_CHANGES = later("The game will change from “{old}” to “{new}”.")
STAYS_LOCKED = later("The box's menu stays locked.")

# What is wrong with a file.
EMPTY = later("The file is empty.")
FOREIGN = later("The file is not a shutbox backup.")
CUT_SHORT = later("The file is cut short: copy or download it again.")
WRONG_CHECKSUM = later("The file is damaged: its checksum is wrong.")
BAD_MANIFEST = later("The file is damaged: its {name} cannot be read.")
DAMAGED = later("The records in the file are damaged ({error}).")
TOO_NEW = later("The file is from a newer shutbox (format {format}): upgrade this box first.")
TOO_BIG = later("The file is too big: the limit is {most} MB, packed or unpacked.")

# What is wrong with the box.
NO_RECORDS = later("There are no records in {folder}.")
STORE_DAMAGED = later(
    "The records are damaged ({error}). Switch the box off and on, so that it rescues them."
)
STORE_TOO_BIG = later("The records are over {most} MB, which is too big for a backup.")
NO_SPACE = later("There is not enough space in {folder}: it needs {needed} MB, and has {free} MB.")
DISK_FULL = later("The disk is full.")
DISK_FAILED = later("The disk has failed ({error}).")
STORE_BUSY = later("Another program is writing to the records.")
ALREADY_AT_WORK = later("A backup or a restore is under way. Wait for it to finish.")
BOX_SILENT = later(
    "A shutbox is using {folder}, and has not taken the backup: stop it, and try again."
)
BOX_WENT_SILENT = later(
    "The box stopped answering. It has the old records or the new, and never a mix."
)
NO_SUCH_COPY = later("There is no such copy.")
NOTHING_CHANGED = later("{why} Nothing has changed.")
