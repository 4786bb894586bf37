package diag

import (
	"fmt"
	"slices"
	"strings"

	"parlour/hw"
	"parlour/internal/device/config"
)

// In this file a list of cells may hold config.Unused, for one that is not known.

// agreement counts the places at which two lists name the same cell.
func agreement(guess, known []hw.Cell) (count int) {
	for i, cell := range known {
		if cell != config.Unused && guess[i] == cell {
			count++
		}
	}
	return count
}

// orient returns cfg with a board turned and mirrored to fit the known cells of
// its sensors. It changes nothing unless that fits better.
func orient(cfg config.Config, board hw.Board, known []hw.Cell) config.Config {
	best, most := cfg, agreement(cfg.Sensors(board), known)
	for _, mirror := range []bool{false, true} {
		for _, rotate := range []int{0, 90, 180, 270} {
			try := cfg
			b := try.Board(board)
			b.Mirror, b.Rotate, b.Map = mirror, rotate, nil
			if count := agreement(try.Sensors(board), known); count > most && try.Sizes() == cfg.Sizes() {
				best, most = try, count
			}
		}
	}
	return best
}

// arrange is orient for the rows of a board's LEDs.
func arrange(cfg config.Config, board hw.Board, known []hw.Cell) config.Config {
	best, most := cfg, agreement(cfg.Lights(board), known)
	if len(known) != len(cfg.Sensors(board)) { // some lie under no cell, so they are not in rows
		return best
	}
	for _, corner := range []string{"south-west", "north-west", "north-east", "south-east"} {
		for _, along := range []string{"ranks", "files"} {
			for _, serpentine := range []bool{true, false} {
				try := cfg
				g := &try.Board(board).LEDs
				g.Corner, g.Along, g.Serpentine, g.Order = corner, along, serpentine, nil
				if count := agreement(try.Lights(board), known); count > most {
					best, most = try, count
				}
			}
		}
	}
	return best
}

// complete makes a partial ordering of guess whole. A gap, or a value that came
// before, gets its guess if that is free, and else the first value that is.
func complete[T comparable](partial, guess []T, gap T) []T {
	whole, taken := slices.Repeat([]T{gap}, len(guess)), map[T]bool{gap: true}
	fill := func(i int, value T) {
		if whole[i] == gap && guess[i] != gap && !taken[value] {
			whole[i], taken[value] = value, true
		}
	}
	for _, source := range [][]T{partial, guess} {
		for i, value := range source {
			fill(i, value)
		}
	}
	for i := range whole {
		for j := 0; whole[i] == gap && j < len(guess); j++ {
			fill(i, guess[j])
		}
	}
	return whole
}

// placeSensors fits the configuration to where the sensors were found, and
// returns their cells.
func (b *boardWalk) placeSensors() []hw.Cell {
	known := b.known()
	b.Config = orient(b.Config, b.board, known)
	found, expected := b.Config.Board(b.board), b.Config.Sensors(b.board)
	if was := b.cfg.Board(b.board); found.Mirror != was.Mirror || found.Rotate != was.Rotate {
		b.cured(b.board.String(), "turned", "the board lies as mirror = %t and rotate = %d say", found.Mirror, found.Rotate)
	} else if !slices.Equal(expected, b.cfg.Sensors(b.board)) {
		b.cured(b.board.String()+".map", "wrong", "the board is more regular than its map said")
	}

	renumbered := count(len(known))
	if b.board == hw.Reed {
		renumbered = b.uncross(known, expected)
	}
	guess := pick(expected, renumbered)
	cells := complete(known, guess, config.Unused)

	found.Map = nil
	regular, moved := b.Config.Sensors(b.board), map[hw.Cell]hw.Cell{}
	for n, cell := range cells {
		if from := regular[renumbered[n]]; from != cell {
			moved[from] = cell
		}
		if cell != guess[n] {
			b.cured(cell.String(), "crossed", "its sensor is wired in the place of %s", guess[n])
		}
	}
	if len(moved) > 0 {
		found.Map = moved
	}
	return cells
}

// uncross puts whole ranks and files of reeds on the pins where they were found.
// It returns the number that this gives each reed.
func (b *boardWalk) uncross(known, expected []hw.Cell) []int {
	r := &b.Config.Reed
	if r.Driver == config.HC165 { // it has no such lines
		return count(len(known))
	}
	reorder := func(isRank bool, pins *[]int, lineOf func(n int) int) []int {
		to := vote(known, expected, len(*pins), lineOf)
		was, all := *pins, count(len(known))
		*pins = slices.Clone(was)
		for line, right := range to {
			if (*pins)[right] = was[line]; right != line {
				name := lineName(expected, slices.DeleteFunc(slices.Clone(all), func(n int) bool { return lineOf(n) != right }))
				b.cured(name, "crossed", "it is wired to %s, not %s", pinName(b.cfg.Reed, isRank, line), pinName(b.cfg.Reed, isRank, right))
			}
		}
		return to
	}
	ranks := reorder(true, &r.RankPins, func(n int) int { return n / r.Files })
	files := reorder(false, &r.FilePins, func(n int) int { return n % r.Files })
	numbers := make([]int, len(known))
	for n := range numbers {
		numbers[n] = ranks[n/r.Files]*r.Files + files[n%r.Files]
	}
	return numbers
}

// vote returns the rank or file in which most sensors of each wired one were found.
func vote(known, expected []hw.Cell, lines int, lineOf func(n int) int) []int {
	var votes [hw.MaxSide][hw.MaxSide]int
	var voters [hw.MaxSide]int
	for n, cell := range known {
		if cell != config.Unused {
			votes[lineOf(n)][lineOf(slices.Index(expected, cell))]++
			voters[lineOf(n)]++
		}
	}
	winners := make([]int, lines)
	for line := range winners {
		winners[line] = slices.IndexFunc(votes[line][:], func(votes int) bool { return 2*votes > voters[line] })
	}
	return complete(winners, count(lines), none)
}

// placeLights fits the configuration to where the LEDs were found, and returns
// their cells.
func (b *boardWalk) placeLights(known []hw.Cell) []hw.Cell {
	b.Config = arrange(b.Config, b.board, known)
	g, guess := &b.Config.Board(b.board).LEDs, b.Config.Lights(b.board)
	lights := complete(bridgeGaps(known, guess), guess, config.Unused)
	switch section := b.boardStrip(b.board).section; {
	case !slices.Equal(lights, guess):
		g.Order = lights
		b.cured(section, "order", "the LEDs follow no pattern of rows, so order lists them one by one")
		guessed := slices.DeleteFunc(slices.Clone(lights), func(c hw.Cell) bool { return c == config.Unused || slices.Contains(known, c) })
		if len(guessed) > 1 {
			b.Unchecked = append(b.Unchecked, fmt.Sprintf("the order of the LEDs under %s, which is a guess: walk again when those cells are mended", join(guessed)))
		}
	case !slices.Equal(lights, b.cfg.Lights(b.board)):
		rows := map[bool]string{true: "to and fro", false: "always the same way"}[g.Serpentine]
		b.cured(section, "order", "the LEDs start in the %s and run along the %s, %s", g.Corner, g.Along, rows)
	}
	return lights
}

// bridgeGaps places each LED that no sensor did, where the chain has left the
// pattern that was guessed: on the free cell nearest its neighbours in the chain.
func bridgeGaps(known, guess []hw.Cell) []hw.Cell {
	cells := slices.Clone(known)
	for i := range cells {
		if cells[i] != config.Unused || guess[i] == config.Unused {
			continue
		}
		around := func(cells []hw.Cell) []hw.Cell { return cells[max(i-1, 0):min(i+2, len(cells))] }
		neighbours := slices.DeleteFunc(slices.Clone(around(cells)), func(c hw.Cell) bool { return c == config.Unused })
		free := slices.DeleteFunc(slices.Clone(guess), func(c hw.Cell) bool { return c == config.Unused || slices.Contains(cells, c) })
		if slices.Contains(free, guess[i]) && agreement(around(guess), around(cells)) == len(neighbours) {
			cells[i] = guess[i]
			continue
		}
		distance := func(c hw.Cell) (sum int) {
			for _, n := range neighbours {
				sum += abs(c.File-n.File) + abs(c.Rank-n.Rank)
			}
			return sum
		}
		if len(free) > 0 && len(neighbours) > 0 {
			cells[i] = slices.MinFunc(free, func(a, b hw.Cell) int { return distance(a) - distance(b) })
		}
	}
	return cells
}

// count returns the numbers below n.
func count(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func pick(cells []hw.Cell, numbers []int) (picked []hw.Cell) {
	for _, n := range numbers {
		picked = append(picked, cells[n])
	}
	return picked
}

func join[T fmt.Stringer](items []T) string { return strings.Join(texts(items), ", ") }
