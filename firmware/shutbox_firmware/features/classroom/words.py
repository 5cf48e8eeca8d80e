"""The teacher's page, /class."""

from shutbox.wording.words import N_, Table, meaning, plural

WORDS: Table = {
    "class.link": meaning("the teacher's page", "Class"),
    "class.title": N_("Class · Shut the Box"),
    "class.which": N_("Which class"),
    "class.in-no-class": N_("In no class"),
    "class.new": N_("Add a class…"),
    "class.parts": N_("Show"),
    "class.lesson": meaning("a part of the teacher's page", "Lesson"),
    "class.results": N_("Results"),
    "class.sheets-language": N_("Language"),
    "class.sheets": N_("Worksheets"),
    "class.children": N_("Children"),
    # The class's list.
    "class.add-a-class": N_("Add a class"),
    "class.add-children": N_("Add children"),
    "class.name": N_("The class's name"),
    "class.paste": N_("Type or paste the children's names, one a line"),
    "class.added": plural("Added {count} child.", "Added {count} children."),
    "class.count": plural("{count} child", "{count} children"),
    "class.erase-child": N_("Erase {name}"),
    "class.erase-class": N_("Erase the whole class"),
    "class.confirm-erase-child": N_(
        "Erase {name}'s name and tries from every box? This cannot be undone."
    ),
    "class.confirm-erase-class": plural(
        "Erase the name and tries of the {count} child in {name}, from every box? "
        "This cannot be undone.",
        "Erase the names and tries of all {count} children in {name}, from every box? "
        "This cannot be undone.",
    ),
    "class.to-the-roster": N_("Rename a child, or move one to another class"),
    # Dealing.
    "class.not-linked": N_(
        "This box is not linked to any other, so start its lesson from its own menu, or from "
        "Settings. Its results and worksheets are here all the same."
    ),
    "class.no-boxes": N_("No box has been seen in this room yet. Switch them on."),
    "class.number": N_("Lesson number"),
    "class.rounds": N_("Turns each"),
    "class.flips": meaning("which sums a lesson is on", "Practise"),
    "class.any-sum": N_("Adding"),
    "class.sum-or-difference": N_("Adding and taking away"),
    "class.sum-difference-or-product": N_("Adding, taking away and times"),
    "class.level-for-all": N_("Level for all"),
    "class.level-at": N_("Level at {box}"),
    "class.six-lids": N_("Six lids, one die"),
    "class.pips": N_("Dice with dots"),
    "class.numerals": N_("Dice with numerals"),
    "class.mixed": meaning("levels", "Mixed"),
    "class.shuffle": N_("Shuffle the groups"),
    "class.move": meaning("a child to another box", "Move"),
    "class.move-child": N_("Move {name}"),
    "class.away": meaning("from school", "Away"),
    "class.start": N_("Start lesson {number}"),
    "class.send-changes": N_("Send the changes"),
    "class.undo": N_("Undo the changes"),
    "class.about-start": N_(
        "Every ticked box starts a new match, and all throw the same dice. "
        "Each lesson number has its own dice."
    ),
    "class.about-repeat": N_(
        "This class has had that lesson. It will get the same dice, and the results will be added "
        "together."
    ),
    "class.about-editing": N_("You can still move a child, or change a level."),
    "class.about-changes": N_(
        "Each box that you have changed starts its match again. The others play on. No try is lost."
    ),
    "class.confirm-replace": N_("Another class's lesson is on. End it, and start this one?"),
    # How a box stands.
    "class.ready": meaning("a box", "On"),
    "class.off": meaning("a box", "Off"),
    "class.no-tablet": N_("No tablet has it"),
    "class.tablet-away": N_("Its tablet is asleep or away"),
    "class.finished": N_("Finished. A tap starts another game."),
    "class.starting": N_("Not started yet"),
    "class.started": meaning("a box", "Started"),
    "class.paused": meaning("a box", "Paused"),
    "class.off-will-start": N_("Off. It starts when it is switched on."),
    "class.cut-off": N_("Started, but now off or out of reach"),
    "class.has-a-competition": N_("Not started: it has a league match"),
    # While a lesson is on.
    "class.is-on": plural(
        "{name}, lesson {number}: {started} of {count} box started.",
        "{name}, lesson {number}: {started} of {count} boxes started.",
    ),
    "class.no-lesson": N_("No lesson is on."),
    "class.is-paused": N_("Paused."),
    "class.not-started": N_("Not started: {boxes}."),
    "class.gone-off": N_("Gone off: {boxes}."),
    "class.tablets-missing": N_("No tablet on: {boxes}."),
    "class.not-paused": N_("Not paused: {boxes}."),
    "class.pause": N_("Pause all"),
    "class.carry-on": N_("Carry on"),
    "class.end": N_("End the lesson"),
    "class.confirm-end": N_("End the lesson on every box? Every try is kept."),
    # Results.
    "class.over": N_("Which tries"),
    "class.every-lesson": N_("Every lesson"),
    "class.between-dates": N_("A term, or other dates"),
    "class.lesson-on": N_("Lesson {number}, {date}"),
    "class.from": meaning("a date", "From"),
    "class.to": meaning("a date", "To"),
    "class.no-tries": N_("There are no tries to show yet."),
    "class.about-grid": N_("Right answers out of tries. Press a cell to see the wrong ones."),
    "class.total": N_("Making"),
    "class.practise": N_("To practise"),
    "class.everybody": N_("Everybody"),
    "class.kind-sum": N_("Wrong answer"),
    "class.kind-claim": N_("Missed a move"),
    "class.kind-unknown": N_("Wrong, from before answers were kept"),
    "class.making": N_("{name}, making {total}"),
    "class.making-a-difference": N_("{name}, taking away to make {total}"),
    "class.making-a-product": N_("{name}, multiplying to make {total}"),
    "class.adding": N_("Adding"),
    "class.taking-away": N_("Taking away"),
    "class.multiplying": N_("Multiplying"),
    "class.right-of": plural("{right} right in {count} try", "{right} right in {count} tries"),
    "class.shut-lids": N_("Shut {lids}, which makes {sum}"),
    "class.shut-a-lid": N_("Shut lid {lids}"),
    "class.said-no-move": N_("Said there was no move"),
    "class.not-kept": N_("The answer was not kept"),
    "class.were-open": N_("Open: {lids}."),
    "class.could-shut": N_("Could have shut {lids}."),
    "class.had-no-move": N_("There was no move."),
    "class.close": N_("Close"),
    "class.export": N_("Every try of every class, as CSV"),
    # Worksheets.
    "class.whose": N_("For"),
    "class.print": N_("Print"),
    "class.sheet-title": N_("Number bonds"),
    "class.add-the-dice": N_("How many altogether?"),
    "class.find-the-missing": N_("What is the missing number?"),
    "class.ring-the-lids": N_("Circle lids that add up to the dice, or circle No move."),
    "class.mixed-sheet-title": N_("Number facts"),
    "class.work-out-the-dice": N_("Work these out. Look at each sign."),
    "class.ring-the-answer": N_("Circle lids that add up to the answer, or circle No move."),
    "class.no-move": N_("No move"),
    "class.answers": N_("Answer key"),
    "class.about-answers": N_("Each answer is in bold."),
    "class.or-any": N_("{lids}, or any other {total}"),
    "class.practises": N_("To practise: {totals}"),
    "class.no-weak-totals": N_("No weak total yet"),
}
