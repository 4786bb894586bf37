package diag

import (
	"fmt"
	"slices"
	"strings"

	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/sensors"
)

// ink is a terminal's code for a style. No meaning rests on it.
type ink string

const (
	plain ink = ""
	bold  ink = "1"
	faint ink = "2"
	good  ink = "32"
	felt  ink = "1;30;42"
	bad   ink = "1;31"
)

// line is a row of text in several inks.
type line []span

type span struct {
	ink  ink
	text string
}

func write(i ink, format string, args ...any) line { return line{{i, fmt.Sprintf(format, args...)}} }

func (l line) and(i ink, format string, args ...any) line {
	return append(slices.Clip(l), write(i, format, args...)...)
}

func (l line) width() (width int) {
	for _, s := range l {
		width += len([]rune(s.text))
	}
	return width
}

// text writes the line out, cut to a width.
func (l line) text(width int, colour bool) string {
	var b strings.Builder
	for _, s := range l {
		runes := []rune(s.text)
		runes = runes[:min(len(runes), width)]
		if width -= len(runes); colour && s.ink != plain {
			fmt.Fprintf(&b, "\x1b[%sm%s\x1b[m", s.ink, string(runes))
		} else {
			b.WriteString(string(runes))
		}
	}
	return strings.TrimRight(b.String(), " ")
}

// The characters that a cell takes, by board, and those of a rank's number.
var cellWidth, cellHeight = [2]int{7, 3}, [2]int{2, 1}

const labelWidth = 2

// keys explain each board's cells, in at most keyWidth.
var keys = [2][2]string{
	hw.Hall: {"reading, over ~noise and margin", "o round  # square  + felt  ! bad"},
	hw.Reed: {"# closed  + felt  ! bad", "1 to 9 bounces, * more"},
}

const keyWidth = 35

// window is a part of a board that fits the screen.
type window struct {
	corner hw.Cell
	hw.Size
}

func (w window) width() int { return max(labelWidth+w.Files*cellWidth[w.corner.Board], keyWidth) }

func (w window) holds(c hw.Cell) bool {
	file, rank := c.File-w.corner.File, c.Rank-w.corner.Rank
	return c.Board == w.corner.Board && 0 <= file && file < w.Files && 0 <= rank && rank < w.Ranks
}

// page is windows side by side.
type page []window

// paginate cuts the boards into pages, whose cells fit a width and a height.
func paginate(sizes [2]hw.Size, width, height int) (pages []page) {
	for _, board := range boards {
		size := sizes[board]
		files, ranks := max((width-labelWidth)/cellWidth[board], 1), max(height/cellHeight[board], 1)
		for rank := 0; rank < size.Ranks; rank += ranks {
			for file := 0; file < size.Files; file += files {
				corner := hw.Cell{Board: board, File: file, Rank: rank}
				pages = append(pages, page{{corner, hw.Size{Files: min(files, size.Files-file), Ranks: min(ranks, size.Ranks-rank)}}})
			}
		}
	}
	if len(pages) == 2 && pages[0][0].width()+2+pages[1][0].width() <= width {
		return []page{{pages[0][0], pages[1][0]}}
	}
	return pages
}

// drawPage takes four lines more than its cells.
func (v *view) drawPage(p page) (lines []line) {
	margin := 0
	for _, w := range p {
		for i, l := range v.drawWindow(w) {
			if i == len(lines) {
				lines = append(lines, nil)
			}
			lines[i] = append(lines[i].and(plain, "%*s", max(margin-lines[i].width(), 0), ""), l...)
		}
		margin += w.width() + 2
	}
	return lines
}

func (v *view) drawWindow(w window) []line {
	board := w.corner.Board
	title := write(bold, "%s", [...]string{"Hall board", "Reed board"}[board])
	if v.report.Live[board] {
		title = title.and(plain, "  %d scans/s", v.rates[board])
	} else {
		title = title.and(bad, "  no answer")
	}
	files := write(faint, "%*s", labelWidth, "")
	for file := range w.Files {
		files = files.and(faint, "%*c%*s", cellWidth[board]/2+2, 'a'+w.corner.File+file, cellWidth[board]-cellWidth[board]/2-2, "")
	}
	lines := []line{title, files}
	for rank := w.corner.Rank + w.Ranks - 1; rank >= w.corner.Rank; rank-- {
		rows := []line{write(faint, "%*d", labelWidth, rank+1), write(plain, "%*s", labelWidth, "")}
		for file := range w.Files {
			for i, part := range v.drawCell(hw.Cell{Board: board, File: w.corner.File + file, Rank: rank}) {
				rows[i] = append(rows[i].and(plain, " "), part)
			}
		}
		lines = append(lines, rows[:cellHeight[board]]...)
	}
	for _, key := range keys[board] {
		lines = append(lines, write(faint, "   %s", key))
	}
	return lines
}

// drawCell returns a span for each of a cell's lines.
func (v *view) drawCell(c hw.Cell) []span {
	n := v.sensor(c)
	r, mark, i := v.readings[c.Board][n], [...]string{" ", "."}[c.Board], plain
	switch {
	case !v.report.Live[c.Board]:
		r, mark, i = sensors.Reading{}, "?", faint
	case v.flaws[c.Board][n].kind != "":
		mark, i = "!", bad
	case r.Magnet == hw.Round && c.Board == hw.Hall:
		mark, i = "o", felt
	case r.Magnet != hw.None:
		mark, i = "#", felt
	case v.cells[c] == touched:
		mark, i = "+", good
	}
	if c.Board == hw.Reed {
		bounces := ""
		if r.Bounces > 9 {
			bounces = "*"
		} else if r.Bounces > 0 {
			bounces = fmt.Sprint(r.Bounces)
		}
		return []span{{i, fmt.Sprintf("%2s", bounces+mark)}}
	}
	if !v.report.Live[c.Board] {
		return []span{{i, "   ?  "}, {i, "      "}}
	}
	noise := fmt.Sprint("~", r.Noise)
	if r.Noise > 9 {
		noise = fmt.Sprint(min(r.Noise, 99))
	}
	return []span{{i, fmt.Sprintf("%4d%-2s", r.Raw, mark)}, {faint, fmt.Sprintf("%s %-3d", noise, r.Margin)}}
}

// drawParts is a line for the chips, and one for the buttons and the supply.
func (v *view) drawParts() []line {
	chips := write(bold, "Chips  ")
	chip := func(name string, answers bool) {
		chips = chips.and(plain, " %s ", name)
		if i := slices.IndexFunc(v.problems, func(p Problem) bool { return p.Part == name }); i >= 0 {
			chips = chips.and(bad, "%s ", strings.ToUpper(v.problems[i].Kind))
		} else if answers {
			chips = chips.and(good, "ok ")
		} else {
			chips = chips.and(plain, "? ")
		}
	}
	if hall := v.report.Live[hw.Hall]; v.cfg.Hall.Fitted {
		chip("adc", hall)
		for mux := 0; mux*perMux < len(v.readings[hw.Hall]); mux++ {
			chip(fmt.Sprint("mux", mux), hall)
		}
	}
	if v.cfg.Reed.Fitted && v.cfg.Reed.Expanders() {
		chip("ranks", v.report.Live[hw.Reed])
		chip("files", v.report.Live[hw.Reed])
	} else if v.cfg.Reed.Fitted && v.cfg.Reed.Driver == config.HC165 {
		chip("registers", v.report.Live[hw.Reed])
	}
	if len(chips) == 1 {
		chips = chips.and(plain, " none")
	}

	controls := write(bold, "Buttons")
	for b, pin := range v.cfg.Buttons.Pins {
		switch name := hw.Button(b); {
		case !v.cfg.Buttons.Fitted || pin == config.NoPin:
			controls = controls.and(faint, " %s none ", name)
		case v.rig.Down(name):
			controls = controls.and(plain, " %s ", name).and(felt, "DOWN").and(plain, " ")
		default:
			controls = controls.and(plain, " %s up   ", name)
		}
	}
	controls = controls.and(bold, "    Supply ")
	if slices.ContainsFunc(v.problems, func(p Problem) bool { return p.Part == "power" }) {
		return []line{chips, controls.and(bad, "UNDER-VOLTAGE")}
	}
	return []line{chips, controls.and(good, "no under-voltage")}
}

// drawProblems fills at most a height: with advice if there is room, else in brief.
func (v *view) drawProblems(width, height int) (lines []line) {
	if len(v.problems) == 0 {
		first := write(good, "No problem so far, of those that this view can see.")
		for _, r := range slices.Concat(v.readings[:]...) {
			if r.Magnet != hw.None {
				first = write(bold, "%s feels a magnet.", r.Cell).and(plain, " If none stands there, it is stuck.")
			}
		}
		return []line{
			first,
			write(plain, "Pass a magnet over every cell: one that stays dark is dead. Only diag walk finds"),
			write(plain, "crossed wires, missing diodes, weak or reversed sensors, and LEDs out of order."),
		}[:min(3, max(height, 0))]
	}
	var brief []string
	for _, p := range v.problems {
		brief = append(brief, p.Part+" "+p.Kind)
		for i, text := range wrap(p.String(), width) {
			if rest, ok := strings.CutPrefix(text, brief[len(brief)-1]); ok && i == 0 {
				lines = append(lines, write(bad, "%s", brief[len(brief)-1]).and(plain, "%s", rest))
			} else {
				lines = append(lines, write(plain, "%s", text))
			}
		}
	}
	if len(lines) > height {
		lines = nil
		for _, text := range wrap(fmt.Sprintf("%d to mend: %s. For advice, run parlour diag check.", len(brief), strings.Join(brief, ", ")), width) {
			lines = append(lines, write(bad, "%s", text))
		}
	}
	return lines[:min(len(lines), max(height, 0))]
}

// wrap breaks text between words, and indents all lines but the first.
func wrap(text string, width int) (lines []string) {
	for _, word := range strings.Fields(text) {
		switch last := len(lines) - 1; {
		case last < 0:
			lines = append(lines, word)
		case len(lines[last])+1+len(word) <= width:
			lines[last] += " " + word
		default:
			lines = append(lines, "  "+word)
		}
	}
	return lines
}
