package far

// Version is that of the State's JSON. Later releases may add keys without changing it.
const Version = 1

// Status is what the host is doing with a game.
type Status string

// The statuses.
const (
	Invited      Status = "invited"  // the game has been chosen, and has yet to begin
	PutAway      Status = "put-away" // it was chosen, but the host has since turned to something else
	Playing      Status = "playing"
	Paused       Status = "paused"
	Arranging    Status = "arranging" // hands at the host are putting pieces back
	Parked       Status = "parked"
	BetweenGames Status = "between-games" // the game is over, and the next of its match is being set up
	Over         Status = "over"
	Gone         Status = "gone" // the host no longer knows the game
)

// HasBegun reports whether the host has a stored game to tell of.
func (s Status) HasBegun() bool { return s != Invited && s != PutAway && s != Gone }

// State is all that one far seat may know of its game. It names sides as the game does. It is never changed once made.
type State struct {
	Version  int    `json:"version"`
	Tag      string `json:"tag"` // changes whenever anything else does
	Status   Status `json:"status"`
	Revision int    `json:"revision"` // never falls, through a whole match
	Side     string `json:"side"`     // the seat's own; empty until the game settles it
	Due      []Verb `json:"due"`      // the orders that the seat may give now

	Game  string            `json:"game"`
	Rules []string          `json:"rules,omitzero"` // the house rules, as in a journal
	Names map[string]string `json:"names,omitzero"`
	Match *Match            `json:"match,omitzero"`

	Start        string   `json:"start"`
	StartColours []string `json:"start_colours,omitzero"` // in Touché, of the pawns that stand there
	Leads        []string `json:"leads,omitzero"`         // the spins for the lead
	Leader       string   `json:"leader,omitzero"`        // in a game with spins, once it is settled who begins

	// Skipped counts first moves that are left out of Moves. A host skips none. A guest skips those that it has just
	// compared with its own, so that its recording does not repeat them at every move.
	Skipped   int     `json:"skipped,omitzero"`
	Moves     []Turn  `json:"moves"`
	Doubles   []Cube  `json:"doubles,omitzero"`
	TakeBacks int     `json:"take_backs"` // how many moves have been taken back in all
	Position  string  `json:"position"`
	Spin      string  `json:"spin,omitzero"`   // that the side to move is to play
	Chosen    string  `json:"chosen,omitzero"` // a far player's move that is lit, and has yet to be carried out
	Offer     *Offer  `json:"offer,omitzero"`
	Declined  *Offer  `json:"declined,omitzero"` // the last offer, until play goes on
	Hints     bool    `json:"hints"`             // all the players have agreed to them
	Clocks    []Clock `json:"clocks,omitzero"`
	End       *End    `json:"end,omitzero"`
}

// Match is the match as its game began.
type Match struct {
	Number   int    `json:"number"` // of the game, from 1
	Length   int    `json:"length"`
	Score    [2]int `json:"score"` // in the order of the game's sides
	Cube     int    `json:"cube"`
	Owner    string `json:"owner,omitzero"`
	Crawford bool   `json:"crawford,omitzero"`
}

// Turn is a move that has been carried out.
type Turn struct {
	Spin    string   `json:"spin,omitzero"`
	Move    string   `json:"move"`
	Colours []string `json:"colours,omitzero"` // in Touché, on each landing
}

// Cube is a double.
type Cube struct {
	After int  `json:"after"` // how many moves had been made
	Taken bool `json:"taken"`
}

// Offer is one that waits for an answer.
type Offer struct {
	Verb Verb   `json:"verb"`
	By   string `json:"by"`
}

// Clock is one side's clock, in whole seconds.
type Clock struct {
	Side    string `json:"side"`
	Left    int    `json:"left"`
	Delay   int    `json:"delay,omitzero"` // before the time that is left begins to run
	Running bool   `json:"running"`
}

// End is how the game ended.
type End struct {
	Winner string `json:"winner"` // a side, "draw", or "none" if unfinished
	Code   string `json:"code"`   // as in a journal
	Side   string `json:"side,omitzero"`
	Points int    `json:"points,omitzero"`
	Field  string `json:"field,omitzero"` // Touché's
}

// Count is how many moves have been carried out.
func (s *State) Count() int { return s.Skipped + len(s.Moves) }

// Number is that of the game in its match, or 0.
func (s *State) Number() int {
	if s.Match == nil {
		return 0
	}
	return s.Match.Number
}
