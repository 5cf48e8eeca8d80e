"""A stand-in for the Pi's header, under the stand-ins for lgpio and RPi.GPIO."""

levels = {}  # what each pin reads, or was last set to
outputs = set()
tones = {}
queued = []  # lgpio's notes with a counted length: hertz, duty and cycles
busy = set()
forbidden = False  # this user may not open the chips
