// Package trace reads and writes what hands did at a table.
//
// A trace is text. An optional header says how the table starts:
//
//	game backgammon
//	position white:4HPwATDgc/ABMA
//	spins 3-1 6-6
//	seed 7
//	config "a line of TOML"
//	stored "a record of the game to resume"
//
// Then each line is a time in seconds and an action. A # starts a comment.
//
//	1.0 press ok [SECONDS]
//	4.0 lift reed:h3
//	4.6 place reed:e1          a Hall cell also takes round or square
//	5.0 fault files absent     and: mend files
//	5.5 do resign white        see package command
//	6.0 show                   and: powercut, stop, boot
package trace

import (
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
)

// The limits of a trace.
const (
	MaxBytes  = 64 << 20
	maxLine   = 320 << 10 // a guest records its host's whole state in one
	maxHeader = 1 << 20
	maxTime   = 31 * 24 * time.Hour
)

// pressTime is how long a button is down if the trace does not say.
const pressTime = 80 * time.Millisecond

// Header is how the table starts.
type Header struct {
	Game     *engine.Game    // nil for an idle table
	Position engine.Position // nil for the usual start
	Spins    []engine.Spin
	Seed     uint64

	Config string   // empty for the configuration in force
	Stored []string // the records of the games to take up, each from its start record
}

// Verb is what an action does.
type Verb string

// The verbs.
const (
	Place    Verb = "place"
	Lift     Verb = "lift"
	Press    Verb = "press"
	Do       Verb = "do"
	Show     Verb = "show"
	Fault    Verb = "fault"
	Mend     Verb = "mend"
	PowerCut Verb = "powercut"
	Stop     Verb = "stop"
	Boot     Verb = "boot"
)

// Action is one timed line.
type Action struct {
	Line int
	At   time.Duration
	Verb Verb

	Cell   hw.Cell   // for Place and Lift
	Magnet hw.Magnet // for Place

	Button hw.Button     // for Press
	For    time.Duration // how long the button is down

	Command command.Command // for Do

	Part, Kind string // for Fault; Mend has only a Part
}
