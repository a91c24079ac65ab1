package schedule

// Range is a stretch of bytes in an entry's text. The zero Range means absent.
type Range struct{ Start, End int }

// Word is a piece of an entry's text.
type Word struct {
	Text string
	At   Range
}

// Script is a parsed entry. It lists only the parts that the game reads in some state.
// Get one from [Parse] and do not change it; it may then be shared between goroutines.
type Script struct {
	Command Command
	// Jumps are the GOTOs that the game can take.
	Jumps []Jump
	// Stops are those that parsed, in written order.
	Stops []*WrittenStop
	// Faults make the script fail when the game reads them. There is one for each cause.
	Faults []Fault
	// Unread are parts that the game never looks at: those after a redirect that is always taken, and 1.5's lone stop.
	Unread []Range

	commandFault *Fault
	// unset is where reading goes on after the command, and set is where it does if a MAIL flag is set.
	unset, set branch
	// lone is the only part of a script that 1.5 skips.
	lone *Range
	// bed is where bed stops lead when this is the default or spring script.
	bed *Place
}

// branch is the rest of a script after its command: a jump, or parts read as stops.
type branch struct {
	jump  *Jump
	steps []step
}

// step is a part read as a stop. Exactly one field is set.
type step struct {
	stop  *WrittenStop
	fault *Fault
}

// Command is the instruction in a script's first part.
type Command struct {
	Kind CommandKind
	// At is the word GOTO, NOT or MAIL.
	At Range
	// Accidental says that the word is only inside a name or a dialogue reference. The game obeys it anyway.
	Accidental bool
	// Friends are the pairs of NotFriendship.
	Friends []Friend
	// Flag is the argument of Mail, and FlagAt is its place.
	Flag   string
	FlagAt Range
}

// CommandKind names a command.
type CommandKind int

// The commands.
const (
	NoCommand     CommandKind = iota // part 1 is a stop
	GotoCommand                      // GOTO key; the target is in Jumps
	NotFriendship                    // NOT friendship npc hearts ...
	Mail                             // MAIL flag
)

// Friend is one pair of a NOT friendship command.
type Friend struct {
	NPC    string
	Hearts int
	// Valid is false if the hearts are not a whole number. The game skips such a pair.
	Valid bool
	// At covers the name and the hearts.
	At Range
}

// alwaysMet is true even for an unknown NPC, who has 0 hearts.
func (f Friend) alwaysMet() bool { return f.Valid && f.Hearts <= 0 }

// condition gives the question that decides the pair, if there is one to ask.
func (f Friend) condition() (Condition, bool) {
	return Condition{Kind: HeartsAtLeast, Name: f.NPC, Number: f.Hearts}, f.Valid && f.Hearts > 0 && f.NPC != ""
}

// Jump is a GOTO.
type Jump struct {
	// Target is as written: a key, "season" or "NO_SCHEDULE". It is empty if none is given.
	Target string
	// At is the target, or the word GOTO if the target is empty.
	At Range
	// Conditional says that it follows a NOT or MAIL command.
	Conditional bool
	// Accidental says that the word GOTO is only inside a name or a dialogue reference.
	Accidental bool
}

// WrittenStop is a stop as the script has it. A Word that is not written has a zero At.
type WrittenStop struct {
	// At is the whole part.
	At   Range
	Time int
	// Arrive marks a time with the "a" prefix, and Bed a stop whose Location is the word bed.
	Arrive, Bed  bool
	X, Y, Facing int

	TimeWord, Location, XWord, YWord, FacingWord, Animation Word
	// Dialogue has no quotes in its Text. Its At runs from the part's first quote to the part's end.
	Dialogue    Word
	HasDialogue bool
	// Ignored are the fields left over, which the game drops silently.
	Ignored []Word
}

// omitsLocation tells a location left out from 1.5's blank one, which two spaces make.
func (s *WrittenStop) omitsLocation() bool { return s.Location == Word{} }

// Fault is a mistake that makes a script fail.
type Fault struct {
	Kind FaultKind
	// Part is the part or parts concerned, and At is the text to change.
	Part, At Range
}

// FaultKind is the cause of a Fault.
type FaultKind int

// The causes of faults, each with the text that the fault's At covers.
const (
	EmptyScript      FaultKind = iota // the whole text
	BadTime                           // the time, such as 9:00
	BadTile                           // the x or y
	TooFewFields                      // the stop's last field
	MisplacedCommand                  // the command word
	MiscasedCommand                   // the command word
	MiscasedBed                       // the word, such as Bed
	SlashInDialogue                   // the whole reference, with its quotes
	NothingToResume                   // the command word
	MissingArgument                   // GOTO, MAIL, or the name in NOT friendship that has no hearts
	BadNot                            // the word that should be friendship, or a bare NOT
	EmptyPart                         // the slash beside it; 1.5 only
	MissingTime                       // the stop's first field
	StraySpace                        // the space; 1.5 only
	NotInFlag                         // the flag
)

var faultWords = [...]string{
	EmptyScript:      "the script is empty",
	BadTime:          "the time is not a whole number such as 900",
	BadTile:          "the tile is not two whole numbers",
	TooFewFields:     "the stop ends before its tile is complete",
	MisplacedCommand: "a command stands where the game expects a stop",
	MiscasedCommand:  "the command is not in capital letters",
	MiscasedBed:      `"bed" is not in small letters`,
	SlashInDialogue:  "a / inside the dialogue reference cuts the stop short",
	NothingToResume:  "the command needs another part after it",
	MissingArgument:  "the command lacks a value",
	BadNot:           `NOT is not followed by "friendship"`,
	EmptyPart:        "a / has no stop beside it",
	MissingTime:      "the stop does not start with a time",
	StraySpace:       "there is one space too many",
	NotInFlag:        "the mail flag contains NOT, which hides the MAIL command",
}

// String states the cause in plain words.
func (k FaultKind) String() string {
	if k < 0 || int(k) >= len(faultWords) {
		return "the script cannot be read"
	}
	return faultWords[k]
}
