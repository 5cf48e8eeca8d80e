"""The teacher's page, /class."""

from shutbox.wording.pages import Table, plural
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "class.link": meaning("the teacher's page", "Class"),
    "class.title": later("Class · Shut the Box"),
    "class.which": later("Which class"),
    "class.in-no-class": later("In no class"),
    "class.new": later("Add a class…"),
    "class.parts": later("Show"),
    "class.lesson": meaning("a part of the teacher's page", "Lesson"),
    "class.results": later("Results"),
    "class.sheets-language": later("Language"),
    "class.sheets": later("Worksheets"),
    "class.children": later("Children"),
    # The class's list.
    "class.add-a-class": later("Add a class"),
    "class.add-children": later("Add children"),
    "class.name": later("The class's name"),
    "class.paste": later("Type or paste the children's names, one a line"),
    "class.added": plural("Added {count} child.", "Added {count} children."),
    "class.count": plural("{count} child", "{count} children"),
    "class.erase-child": later("Erase {name}"),
    "class.erase-class": later("Erase the whole class"),
    "class.confirm-erase-child": later(
        "Erase {name}'s name and tries from every box? This cannot be undone."
    ),
    "class.confirm-erase-class": plural(
        "Erase the name and tries of the {count} child in {name}, from every box? "
        "This cannot be undone.",
        "Erase the names and tries of all {count} children in {name}, from every box? "
        "This cannot be undone.",
    ),
    "class.to-the-roster": later("Rename a child, or move one to another class"),
    # Dealing.
    "class.not-linked": later(
        "This box is not linked to any other, so start its lesson from its own menu, or from "
        "Settings. Its results and worksheets are here all the same."
    ),
    "class.no-boxes": later("No box has been seen in this room yet. Switch them on."),
    "class.number": later("Lesson number"),
    "class.rounds": later("Turns each"),
    "class.flips": meaning("which sums a lesson is on", "Practise"),
    "class.any-sum": later("Adding"),
    "class.sum-or-difference": later("Adding and taking away"),
    "class.sum-difference-or-product": later("Adding, taking away and times"),
    "class.level-for-all": later("Level for all"),
    "class.level-at": later("Level at {box}"),
    "class.six-lids": later("Six lids, one die"),
    "class.pips": later("Dice with dots"),
    "class.numerals": later("Dice with numerals"),
    "class.mixed": meaning("levels", "Mixed"),
    "class.shuffle": later("Shuffle the groups"),
    "class.move": meaning("a child to another box", "Move"),
    "class.move-child": later("Move {name}"),
    "class.away": meaning("from school", "Away"),
    "class.start": later("Start lesson {number}"),
    "class.send-changes": later("Send the changes"),
    "class.undo": later("Undo the changes"),
    "class.about-start": later(
        "Every ticked box starts a new match, and all throw the same dice. "
        "Each lesson number has its own dice."
    ),
    "class.about-repeat": later(
        "This class has had that lesson. It will get the same dice, and the results will be added "
        "together."
    ),
    "class.about-editing": later("You can still move a child, or change a level."),
    "class.about-changes": later(
        "Each box that you have changed starts its match again. The others play on. No try is lost."
    ),
    "class.confirm-replace": later("Another class's lesson is on. End it, and start this one?"),
    # How a box stands.
    "class.ready": meaning("a box", "On"),
    "class.off": meaning("a box", "Off"),
    "class.too-old": later("Needs an upgrade to take lessons"),
    "class.no-tablet": later("No tablet has it"),
    "class.tablet-away": later("Its tablet is asleep or away"),
    "class.finished": later("Finished. A tap starts another game."),
    "class.starting": later("Not started yet"),
    "class.started": meaning("a box", "Started"),
    "class.paused": meaning("a box", "Paused"),
    "class.off-will-start": later("Off. It starts when it is switched on."),
    "class.cut-off": later("Started, but now off or out of reach"),
    "class.waits-for-names": later("Not started: fetching the names"),
    "class.has-a-competition": later("Not started: it has a league match"),
    # While a lesson is on.
    "class.is-on": plural(
        "{name}, lesson {number}: {started} of {count} box started.",
        "{name}, lesson {number}: {started} of {count} boxes started.",
    ),
    "class.no-lesson": later("No lesson is on."),
    "class.is-paused": later("Paused."),
    "class.not-started": later("Not started: {boxes}."),
    "class.gone-off": later("Gone off: {boxes}."),
    "class.tablets-missing": later("No tablet on: {boxes}."),
    "class.not-paused": later("Not paused: {boxes}."),
    "class.pause": later("Pause all"),
    "class.carry-on": later("Carry on"),
    "class.end": later("End the lesson"),
    "class.confirm-end": later("End the lesson on every box? Every try is kept."),
    # Results.
    "class.over": later("Which tries"),
    "class.every-lesson": later("Every lesson"),
    "class.between-dates": later("A term, or other dates"),
    "class.lesson-on": later("Lesson {number}, {date}"),
    "class.from": meaning("a date", "From"),
    "class.to": meaning("a date", "To"),
    "class.no-tries": later("There are no tries to show yet."),
    "class.about-grid": later("Right answers out of tries. Press a cell to see the wrong ones."),
    "class.total": later("Making"),
    "class.practise": later("To practise"),
    "class.everybody": later("Everybody"),
    "class.kind-sum": later("Wrong answer"),
    "class.kind-claim": later("Missed a move"),
    "class.kind-unknown": later("Wrong, from before answers were kept"),
    "class.making": later("{name}, making {total}"),
    "class.making-a-difference": later("{name}, taking away to make {total}"),
    "class.making-a-product": later("{name}, multiplying to make {total}"),
    "class.adding": later("Adding"),
    "class.taking-away": later("Taking away"),
    "class.multiplying": later("Multiplying"),
    "class.right-of": plural("{right} right in {count} try", "{right} right in {count} tries"),
    "class.shut-lids": later("Shut {lids}, which makes {sum}"),
    "class.shut-a-lid": later("Shut lid {lids}"),
    "class.said-no-move": later("Said there was no move"),
    "class.not-kept": later("The answer was not kept"),
    "class.were-open": later("Open: {lids}."),
    "class.could-shut": later("Could have shut {lids}."),
    "class.had-no-move": later("There was no move."),
    "class.close": later("Close"),
    "class.export": later("Every try of every class, as CSV"),
    # Worksheets.
    "class.whose": later("For"),
    "class.print": later("Print"),
    "class.sheet-title": later("Number bonds"),
    "class.add-the-dice": later("How many altogether?"),
    "class.find-the-missing": later("What is the missing number?"),
    "class.ring-the-lids": later("Circle lids that add up to the dice, or circle No move."),
    "class.mixed-sheet-title": later("Number facts"),
    "class.work-out-the-dice": later("Work these out. Look at each sign."),
    "class.ring-the-answer": later("Circle lids that add up to the answer, or circle No move."),
    "class.no-move": later("No move"),
    "class.answers": later("Answer key"),
    "class.about-answers": later("Each answer is in bold."),
    "class.or-any": later("{lids}, or any other {total}"),
    "class.practises": later("To practise: {totals}"),
    "class.no-weak-totals": later("No weak total yet"),
}
