"""A press does not count while the dice roll, or before a new screen can have been read."""

ROLL_SECONDS = 0.6
# A right answer in class rolls this much longer, so that a child can take in its picture.
PRAISE_SECONDS = 0.8
DOUBLE_TAP_SECONDS = 0.5
QUIET_SECONDS = 1.2


class Pace:
    """This times the roll of the dice, and the short spells in which taps are ignored."""

    def __init__(self) -> None:
        self.now = 0.0
        self._ignore_taps_until = 0.0
        self._rolling_until: float | None = None
        self._pauses_on_landing = self._waits_for_quiet = False

    @property
    def rolling(self) -> bool:
        return self._rolling_until is not None

    def counts(self, pressed_at: float) -> bool:
        """Return whether a press counts.

        It belongs to the screen on which it began, so it cannot act on the next one.
        """
        return not self.rolling and pressed_at >= self._ignore_taps_until

    def drop_a_double_tap(self) -> None:
        self._ignore_taps_until = self.now + DOUBLE_TAP_SECONDS

    def wait_for_the_tapping_to_stop(self) -> None:
        """Ignore taps until they stop, so that hurrying the rival cannot start another match."""
        self._waits_for_quiet, self._ignore_taps_until = True, self.now + QUIET_SECONDS

    def note_a_dropped_tap(self) -> None:
        if self._waits_for_quiet:
            self.wait_for_the_tapping_to_stop()

    def accept_taps_again(self) -> None:
        self._ignore_taps_until = min(self._ignore_taps_until, self.now)

    def new_screen(self) -> None:
        self._ignore_taps_until, self._rolling_until, self._waits_for_quiet = self.now, None, False

    def roll(self, in_class: bool, after_a_move: bool) -> None:
        """Start the dice rolling.

        In class a stray tap as they land would be a wrong claim, so it is dropped too.
        """
        with_praise, self._pauses_on_landing = in_class and after_a_move, in_class
        self._rolling_until = self.now + ROLL_SECONDS + (PRAISE_SECONDS if with_praise else 0)

    def roll_for(self, seconds: float) -> None:
        self._rolling_until, self._pauses_on_landing = self.now + seconds, False

    def land_if_due(self) -> None:
        if self._rolling_until is not None and self.now >= self._rolling_until:
            self.new_screen()
            if self._pauses_on_landing:
                self.drop_a_double_tap()
