// Package hands plays moves as people do, untidily, for tests.
//
// It knows only the engine's steps, and nothing of how the referee reads them.
package hands

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/daemon/trace"
	"parlour/internal/play/placement"
)

// Habits is a set of ways to be untidy.
type Habits uint

// The habits.
const (
	Sliding        Habits = 1 << iota // brushes a neighbour on the way down
	Chattering                        // sensors bounce, and resting pieces drop out
	Fidgety                           // lifts pieces, thinks, and puts them back
	Hurried                           // replies before the last move has settled
	AnyOrder                          // does chores early or late, and skips landings
	SecondThoughts                    // plays another move first, and puts it back
	Knocking                          // knocks pieces off the board, and stands them up again
	Overlapping                       // picks the next piece up before the last has landed
	Straightening                     // another hand lifts a piece and sets it straight, at any moment
	Rewinding                         // plays several moves, and puts them back briskly or together

	Tidy Habits = 0
	All         = Rewinding<<1 - 1
)

func (h Habits) String() string {
	names := []string{
		"sliding", "chattering", "fidgety", "hurried", "any-order",
		"second-thoughts", "knocking", "overlapping", "straightening", "rewinding",
	}
	var have []string
	for i, name := range names {
		if h&(1<<i) != 0 {
			have = append(have, name)
		}
	}
	if have == nil {
		return "tidy"
	}
	return strings.Join(have, "+")
}

// Hands is the players at one game.
type Hands struct {
	Now time.Duration

	// Regretted lists the positions after the moves that were made and put back.
	Regretted []engine.Position

	habits      Habits
	rand        *rand.Rand
	do          func(trace.Action)
	mat         placement.Placement
	piles       [][]hw.Magnet // the pieces on each spot, in the order of its cells
	lastLanding engine.Spot   // where the last move landed
	played      int           // how many moves have been made and not put back

	heldEarly     hw.Magnet      // the next move's piece if it has been picked up already, or hw.None
	straightening *straightening // the piece that another hand is setting straight, or nil
}

// New returns the players at a board on which a position stands. They call do for each action, in order of time. The
// same seed gives the same actions.
func New(mat placement.Placement, p engine.Position, habits Habits, seed uint64, do func(trace.Action)) *Hands {
	h := &Hands{habits: habits, rand: rand.New(rand.NewPCG(seed, 1)), do: do, mat: mat}
	h.piles = make([][]hw.Magnet, len(mat.Game.Board.Spots))
	for _, piece := range mat.Lay(p) {
		h.piles[piece.Spot] = append(h.piles[piece.Spot], piece.Magnet())
	}
	return h
}

// SetUp puts the position's pieces on an empty board.
func (h *Hands) SetUp() { h.eachPiece(trace.Place) }

// Clear takes every piece off the board.
func (h *Hands) Clear() {
	h.eachPiece(trace.Lift)
	clear(h.piles)
}

// eachPiece places or lifts every piece that a sensor can feel, in quick succession.
func (h *Hands) eachPiece(verb trace.Verb) {
	for at, pile := range h.piles {
		for i, magnet := range pile {
			if cell, sensed := h.cell(engine.Spot(at), i); sensed {
				h.wait(20, 60)
				h.do(trace.Action{At: h.Now, Verb: verb, Cell: cell, Magnet: magnet})
			}
		}
	}
}

// Press presses a button, and waits for it to come up.
func (h *Hands) Press(b hw.Button) { h.press(b, 80*time.Millisecond) }

// Hold holds a button down.
func (h *Hands) Hold(b hw.Button) { h.press(b, 2200*time.Millisecond) }

// press reaches for a button, holds it down for a time, and waits until the table has seen it come up.
func (h *Hands) press(b hw.Button, d time.Duration) {
	h.wait(150, 400)
	h.maybeStraighten()
	h.do(trace.Action{At: h.Now, Verb: trace.Press, Button: b, For: d})
	const releaseTime = 80 * time.Millisecond
	h.Now += d + releaseTime
	h.Finish()
}

// indulges reports, with some probability, that the players act on a habit now. It is false if they lack the habit.
func (h *Hands) indulges(habit Habits, chance float64) bool {
	return h.habits&habit != 0 && h.rand.Float64() < chance
}

// wait lets a random time pass, between two limits in milliseconds.
func (h *Hands) wait(least, most int) {
	h.Now += time.Duration(least+h.rand.IntN(most-least+1)) * time.Millisecond
}

// pause is like wait, but hurried players take less time.
func (h *Hands) pause(least, most int) {
	if h.habits&Hurried != 0 {
		least, most = 150, 300
	}
	h.wait(least, most)
}

// cell returns where the piece with index i of a pile stands, and whether a sensor feels it. Once a spot's cells are
// full, more pieces are stacked on top, where they are not felt.
func (h *Hands) cell(at engine.Spot, i int) (hw.Cell, bool) {
	cells := h.mat.Game.Board.Spots[at]
	return h.mat.Sensor(cells[i%len(cells)]), i < len(cells)
}

// set puts a magnet on a cell, or lifts it if m is hw.None.
func (h *Hands) set(c hw.Cell, m hw.Magnet) {
	h.putBackIfDue()
	verb := trace.Place
	if m == hw.None {
		verb = trace.Lift
	}
	h.do(trace.Action{At: h.Now, Verb: verb, Cell: c, Magnet: m})
}

// change is like set, but a chattering sensor may first bounce once or twice.
func (h *Hands) change(c hw.Cell, from, to hw.Magnet) {
	for i := 0; i < 2 && h.indulges(Chattering, 0.5); i++ {
		h.set(c, to)
		h.wait(2, 30)
		h.set(c, from)
		h.wait(2, 30)
	}
	h.set(c, to)
}

// lift takes the top piece from a spot, once any other hand has left it.
func (h *Hands) lift(at engine.Spot) hw.Magnet {
	h.beforeReaching(at)
	return h.take(at)
}

// take removes a spot's top piece at once, and returns its magnet.
func (h *Hands) take(at engine.Spot) hw.Magnet {
	top := len(h.piles[at]) - 1
	magnet := h.piles[at][top]
	h.piles[at] = h.piles[at][:top]
	if cell, sensed := h.cell(at, top); sensed {
		h.change(cell, magnet, hw.None)
	}
	return magnet
}

// place puts a piece on a spot. A sliding hand first brushes an empty neighbour, and then the cell itself.
func (h *Hands) place(at engine.Spot, m hw.Magnet) {
	h.beforeReaching(at)
	cell, sensed := h.cell(at, len(h.piles[at]))
	if sensed && h.habits&Sliding != 0 {
		if near := h.emptyNeighbour(cell); near != cell {
			h.brush(near, m)
		}
		h.brush(cell, m)
	}
	h.piles[at] = append(h.piles[at], m)
	if sensed {
		h.change(cell, hw.None, m)
	}
}

// brush passes a magnet briefly over an empty cell.
func (h *Hands) brush(c hw.Cell, m hw.Magnet) {
	h.set(c, m)
	h.wait(20, 95)
	h.set(c, hw.None)
	h.wait(40, 80)
}

// emptyNeighbour is a random empty cell next to c, or c itself.
func (h *Hands) emptyNeighbour(c hw.Cell) hw.Cell {
	near := hw.Cell{Board: c.Board, File: c.File + h.rand.IntN(3) - 1, Rank: c.Rank + h.rand.IntN(3) - 1}
	_, onMat := h.mat.Cell(near)
	isThere := func(p restingPiece) bool { return p.cell == near }
	if !onMat || slices.ContainsFunc(h.restingPieces(), isThere) {
		return c
	}
	return near
}

type restingPiece struct {
	spot   engine.Spot
	cell   hw.Cell
	magnet hw.Magnet
}

// restingPieces lists the pieces that sensors feel, shuffled.
func (h *Hands) restingPieces() []restingPiece {
	var pieces []restingPiece
	for at, pile := range h.piles {
		for i, magnet := range pile {
			if cell, sensed := h.cell(engine.Spot(at), i); sensed {
				pieces = append(pieces, restingPiece{engine.Spot(at), cell, magnet})
			}
		}
	}
	h.rand.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	return pieces
}

// Noise disturbs the board between moves, as the habits say, and leaves every piece where it was.
func (h *Hands) Noise() {
	h.Finish()
	pieces := h.restingPieces()
	if len(pieces) == 0 {
		return
	}
	if h.indulges(Chattering, 0.6) { // a sensor drops out for a moment
		p := pieces[0]
		h.set(p.cell, hw.None)
		h.wait(10, 300)
		h.set(p.cell, p.magnet)
		h.pause(300, 900)
	}
	if h.indulges(Fidgety, 0.5) { // a player lifts a piece, thinks, and puts it back
		p := pieces[len(pieces)-1]
		h.change(p.cell, p.magnet, hw.None)
		h.wait(150, 4000)
		h.change(p.cell, hw.None, p.magnet)
		h.pause(500, 1200)
	}
	if len(pieces) > 1 && h.indulges(Knocking, 0.15) { // two to six pieces fall over, and are stood up in any order
		pieces = pieces[:min(len(pieces), 2+h.rand.IntN(5))]
		for _, p := range pieces {
			h.set(p.cell, hw.None)
			h.wait(70, 120)
		}
		h.wait(1000, 12000)
		for _, i := range h.rand.Perm(len(pieces)) {
			h.change(pieces[i].cell, hw.None, pieces[i].magnet)
			h.wait(400, 1500)
		}
	}
}
