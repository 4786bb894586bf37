package diag

import (
	"slices"

	"parlour/hw"
	"parlour/internal/device/config"
)

// longestDark is how many LEDs in a row are dark before the chain is taken for broken.
const longestDark = 4

// answer is what came of sending the magnet to a light or to a named cell.
type answer struct {
	asked  bool
	sensor int    // or none
	choice string // the builder's, if no sensor felt it
}

func (a answer) felt() bool { return a.asked && a.sensor != none }

// boardWalk is the walk over one board.
//
// Following the light pairs each LED with the sensor beside it, but cannot say
// where the pair lies, nor which of the two is out of place. So the builder is
// also sent to cells by name: to a few that fix how the board lies, then to
// those that the light left in doubt, and to all if any wires prove crossed.
type boardWalk struct {
	*magnet
	lit   []answer // by LED
	named map[hw.Cell]answer
	cut   int // the LED at which the chain is broken, or none
}

func (w *walk) board(board hw.Board, s boardSurvey) {
	b := &boardWalk{magnet: w.newMagnet(board, s), lit: make([]answer, len(w.cfg.Lights(board))), named: map[hw.Cell]answer{}, cut: none}
	w.say("\nThe %s: use one %s, and take all else off.", boardTitle(board), [...]string{"ROUND pawn", "piece"}[board])
	if len(b.lit) > 0 && w.colours(w.boardStrip(board), boardTitle(board)) {
		b.followLight()
	}
	w.darken()
	b.visitByName()
	if w.err == nil {
		b.conclude()
	}
}

func (b *boardWalk) followLight() {
	c, lights := choices{hw.Next: "skip", hw.Back: "dark"}, b.cfg.Lights(b.board)
	b.say("Stand it on the light until the light moves on.\nIf the light stays, or there is none: %s", c)
	follow := func(i int) {
		b.light(white, func(led config.LED) bool { return led.Cell == lights[i] })
		b.say("Light %d of %d", i+1, len(lights))
		sensor, choice := b.find(c)
		b.lit[i] = answer{true, sensor, choice}
	}
	var dark []int
	for i := 0; i < len(lights) && b.cut == none; i++ {
		if lights[i] == config.Unused {
			continue
		}
		if follow(i); b.lit[i].choice != "dark" {
			dark = nil
		} else if dark = append(dark, i); len(dark) == longestDark {
			b.cut = dark[0]
		}
	}
	// A hand may have slipped, or been away.
	first := slices.Clone(b.lit)
	for i, a := range first {
		shared := a.felt() && (slices.Contains(first[:i], a) || slices.Contains(first[i+1:], a))
		if shared || a == (answer{true, none, ""}) {
			follow(i)
		}
	}
}

func (b *boardWalk) visitByName() {
	c, size := choices{hw.Next: "skip"}, b.cfg.Sizes()[b.board]
	b.say("Now with no light, by name: a1 is in the south-west, and letters run east.\nIf nothing happens: %s", c)
	visit := func(cells []hw.Cell, wanted func(hw.Cell) bool) {
		for _, cell := range cells {
			if wanted(cell) && b.err == nil {
				b.say("Lift it, and stand it on %s", cell)
				sensor, choice := b.find(c)
				b.named[cell] = answer{true, sensor, choice}
			}
		}
	}
	fresh := func(cell hw.Cell) bool { return !b.named[cell].asked }
	all := serpentine(b.board, size)

	visit(anchors(b.board, size), fresh)
	visit(b.strays(all), func(hw.Cell) bool { return true }) // once more, in case of a slip
	for asked := -1; asked != len(b.named); {
		asked = len(b.named)
		confirmed := b.confirmed()
		visit(all, func(cell hw.Cell) bool { return fresh(cell) && !confirmed[cell] })
	}
	if len(b.strays(all)) > 0 && len(b.named) < len(all) {
		b.say("Some wires are crossed, so every other cell is needed too.")
		visit(all, fresh)
	}
	count := map[answer]int{}
	for _, a := range b.named {
		count[a]++
	}
	visit(all, func(cell hw.Cell) bool { return b.named[cell].felt() && count[b.named[cell]] > 1 })
}

// anchors are a cell in every rank and file, so that no crossed pair escapes, and
// two more that tell a square board from its reflection in the diagonal.
func anchors(board hw.Board, size hw.Size) (cells []hw.Cell) {
	for i := range max(size.Files, size.Ranks) {
		cells = append(cells, hw.Cell{Board: board, File: min(i, size.Files-1), Rank: min(i, size.Ranks-1)})
	}
	return append(cells, hw.Cell{Board: board, File: size.Files - 1}, hw.Cell{Board: board, Rank: size.Ranks - 1})
}

// serpentine lists a board's cells in the order that is easiest on a hand.
func serpentine(board hw.Board, size hw.Size) (cells []hw.Cell) {
	for n := range size.Files * size.Ranks {
		cell := hw.Cell{Board: board, File: n % size.Files, Rank: n / size.Files}
		if cell.Rank%2 == 1 {
			cell.File = size.Files - 1 - cell.File
		}
		cells = append(cells, cell)
	}
	return cells
}

// known returns the cell at which each sensor answered by name, or config.Unused.
func (b *boardWalk) known() []hw.Cell {
	cells := slices.Repeat([]hw.Cell{config.Unused}, len(b.flaws))
	for _, cell := range serpentine(b.board, b.cfg.Sizes()[b.board]) {
		if a := b.named[cell]; a.felt() {
			cells[a.sensor] = cell
		}
	}
	return cells
}

// strays returns those cells whose sensors do not fit the way the board lies.
func (b *boardWalk) strays(cells []hw.Cell) []hw.Cell {
	expected := orient(b.Config, b.board, b.known()).Sensors(b.board)
	return slices.DeleteFunc(slices.Clone(cells), func(cell hw.Cell) bool {
		return !b.named[cell].felt() || expected[b.named[cell].sensor] == cell
	})
}

// beside returns the cell of the sensor beside each LED, or config.Unused.
func (b *boardWalk) beside(sensors []hw.Cell) []hw.Cell {
	cells := slices.Repeat([]hw.Cell{config.Unused}, len(b.lit))
	for i, a := range b.lit {
		if a.felt() {
			cells[i] = sensors[a.sensor]
		}
	}
	return cells
}

// confirmed returns the cells at which the likeliest patterns of the sensors and
// of the LEDs agree with what the light showed.
func (b *boardWalk) confirmed() map[hw.Cell]bool {
	beside := b.beside(orient(b.Config, b.board, b.known()).Sensors(b.board))
	confirmed := map[hw.Cell]bool{}
	for i, cell := range arrange(b.Config, b.board, beside).Lights(b.board) {
		if cell == beside[i] {
			confirmed[cell] = true
		}
	}
	return confirmed
}
