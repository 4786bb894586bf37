package situation

import (
	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
)

// Cells are those that hands should look at.
type Cells struct {
	MayLand []hw.Cell
	Costly  []hw.Cell // where the piece in the hand may land at the cost of a piece
	MayMove []hw.Cell // the pieces that may move, when one was tried that may not

	// Carries are the pieces to move, in an order that can be followed. Every orange or cyan
	// blink is one end of a carry, and so is every such light that a sentence names.
	Carries []Carry

	Unfelt           []hw.Cell // the stacks that a play left or joined with no sensor feeling it
	OtherGamesPieces []hw.Cell // the pieces of the game that ok would switch to
}

// Carry is one piece to take from one place to another.
type Carry struct {
	referee.Carry
	FromSensor, ToSensor hw.Cell // under those of its ends that are on the board
}

// The purposes of a carry.
const (
	PutRight    = referee.PutRight
	PlayIt      = referee.PlayIt
	Capture     = referee.Capture
	SendBack    = referee.SendBack
	MaySendBack = referee.MaySendBack
	BringUp     = referee.BringUp
	Forfeit     = referee.Forfeit
)

// The choices of a question that are no move, as Play.Move names them, and the reasons that
// break no rule in particular.
const (
	NoMove   = referee.NoMove
	TakeBack = referee.TakeBack

	Disturbed   = referee.Disturbed
	Unreachable = referee.Unreachable
)

// CarriesOn finds the sensors for the carries on a mat.
func CarriesOn(mat placement.Placement, carries []referee.Carry) (list []Carry) {
	for _, c := range carries {
		list = append(list, Carry{c, mat.Sensor(c.From.Cell), mat.Sensor(c.To.Cell)})
	}
	return list
}

// CarriesNow lists the carries that are lit. The rest wait for them.
func (c *Cells) CarriesNow() (now []Carry) {
	for _, carry := range c.Carries {
		if !carry.Later {
			now = append(now, carry)
		}
	}
	return now
}

// Lift lists the cells that blink orange.
func (c *Cells) Lift() (cells []hw.Cell) {
	for _, carry := range c.CarriesNow() {
		if carry.From.OnBoard() {
			cells = append(cells, carry.FromSensor)
		}
	}
	return cells
}

// Place lists the cells that blink cyan.
func (c *Cells) Place() (cells []hw.Cell) {
	for _, carry := range c.CarriesNow() {
		if carry.To.OnBoard() {
			cells = append(cells, carry.ToSensor)
		}
	}
	return cells
}

// NeedsOKWhenDone reports whether a piece is to be put right where no sensor can feel it, so that
// the players must press ok when it is done.
func (c *Cells) NeedsOKWhenDone() bool {
	now := c.CarriesNow()
	return len(now) > 0 && now[0].Why == PutRight && now[0].Unfelt()
}

// WantedPiece is the piece that the blinks are for, if they cannot show that: it is to be fetched
// from off the board, or is a marked one in a stack.
func (c *Cells) WantedPiece() (piece engine.Piece, wanted bool) {
	for _, carry := range c.CarriesNow() {
		isFetched := carry.Why != PlayIt && !carry.From.OnBoard()
		isMarkedInAStack := carry.From.Unfelt && carry.Piece.Mark != 0
		if isFetched || isMarkedInAStack {
			return carry.Piece, true
		}
	}
	return piece, false
}
