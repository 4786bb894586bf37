package diag

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// Screen is a Display on a terminal. It sends only the lines that have changed,
// so that a slow link keeps up.
type Screen struct {
	Out    io.Writer
	Size   func() (width, height int)
	Keys   <-chan byte
	Colour bool
	Note   string // for the top line

	page          int
	touches       int // as of the last draw
	width, height int
	shown         []string // the rows that are on the screen
}

// The codes that switch to a terminal's second screen with no cursor, and back.
const (
	EnterScreen = "\x1b[?1049h\x1b[?25l"
	LeaveScreen = "\x1b[?25h\x1b[?1049l"
)

// otherLines counts the lines of a screen that are not cells: the top line, four around the page, two for the chips and
// the controls, and at least one for problems.
const otherLines = 8

// show acts on any keys that were pressed, and then redraws the rows that have changed.
func (s *Screen) show(v *view, _ []string) (bool, error) {
	const ctrlC, ctrlD, ctrlL = 3, 4, 12
	var out strings.Builder
	width, height := s.Size()
	for len(s.Keys) > 0 {
		switch <-s.Keys {
		case 'q', 'Q', ctrlC, ctrlD:
			return false, nil
		case ' ':
			s.page++
		case ctrlL:
			s.width = 0 // forces a redraw
		}
	}
	if width != s.width || height != s.height {
		s.width, s.height = width, height
		s.shown = make([]string, height)
		out.WriteString("\x1b[2J") // clear the screen
	}
	lines := s.draw(v)
	for row := range s.shown {
		text := ""
		if row < len(lines) {
			text = lines[row].text(width, s.Colour)
		}
		if text != s.shown[row] {
			s.shown[row] = text
			fmt.Fprintf(&out, "\x1b[%dH\x1b[K%s", row+1, text) // go to the row, and erase it
		}
	}
	_, err := io.WriteString(s.Out, out.String())
	return true, err
}

// draw lays the whole screen out: the top line, one page of cells, the chips and controls, and the problems.
func (s *Screen) draw(v *view) []line {
	pages := paginate(v.cfg.Sizes(), s.width, s.height-otherLines)
	if s.touches != v.touches { // go to the page of the cell that was just touched
		s.touches = v.touches
		holdsLast := func(w window) bool { return w.holds(v.lastTouched) }
		s.page = slices.IndexFunc(pages, func(p page) bool { return slices.ContainsFunc(p, holdsLast) })
	}
	s.page %= len(pages)
	top := styled(bold, "Parlour sensor test").and(faint, "  q quits")
	if len(pages) > 1 {
		top = top.and(faint, ", space turns page %d/%d", s.page+1, len(pages))
	}
	blocks := [][]line{{top.and(plain, "  %s", s.Note)}, v.drawPage(pages[s.page]), v.drawParts()}
	var lines []line
	// Put a blank line after each block, if that leaves four for the problems.
	roomy := len(slices.Concat(blocks...))+len(blocks)+4 <= s.height
	for _, block := range blocks {
		lines = append(lines, block...)
		if roomy {
			lines = append(lines, nil)
		}
	}
	return append(lines, v.drawProblems(s.width, s.height-len(lines))...)
}

// Log is a Display for a pipe or a file: the boards once, and then a line for
// each thing that happens.
type Log struct {
	Out   io.Writer
	begun bool
}

// show writes the news. The first call also draws the boards, in plain text.
func (l *Log) show(v *view, news []string) (bool, error) {
	var out strings.Builder
	if !l.begun {
		l.begun = true
		const width, height = 120, math.MaxInt16 // room for any board on one page
		const colour = false
		var lines []line
		for _, p := range paginate(v.cfg.Sizes(), width, height) {
			lines = append(lines, v.drawPage(p)...)
		}
		for _, each := range append(lines, v.drawParts()...) {
			fmt.Fprintln(&out, each.text(math.MaxInt, colour))
		}
	}
	for _, text := range news {
		fmt.Fprintln(&out, text)
	}
	_, err := io.WriteString(l.Out, out.String())
	return true, err
}
