package table

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/show/words"
)

// listener does what the English sentences say, and sees no light. He knows what the
// pieces and the places are called.
type listener struct {
	*realBoard
	places   []map[string]engine.Spot // as each side reads them
	pieces   map[string]func(realPiece) bool
	patterns map[string]*regexp.Regexp
	actedAt  time.Duration
	obeyed   map[int]bool // by the number of an utterance
}

var english = words.Open("en")

func newListener(b *realBoard) *listener {
	l := &listener{realBoard: b, pieces: map[string]func(realPiece) bool{"the piece": anyPiece}, patterns: map[string]*regexp.Regexp{}}
	l.obeyed = map[int]bool{}
	names := english.In(b.mat.Game)
	l.places = make([]map[string]engine.Spot, len(b.mat.Game.Sides))
	for side := range l.places {
		l.places[side] = map[string]engine.Spot{names.Place(engine.Off, 0): engine.Off}
		for i := range b.mat.Game.Board.Spots {
			at := engine.Spot(i)
			l.places[side][names.Place(at, engine.Side(side))] = at
			for reader := range l.places {
				l.places[side][names.PlaceFor(at, engine.Side(reader))] = at
			}
		}
	}
	for _, piece := range b.mat.Game.Starts[0].Pieces() {
		for _, mark := range []byte{piece.Mark, cmp.Or(piece.Mark, 'K'), cmp.Or(piece.Mark, 'C')} {
			piece.Mark = mark
			l.pieces[names.Owned("piece", piece)] = exactly(b.realPieceFor(piece))
			l.pieces[names.Owned("pieces", piece)] = l.pieces[cmp.Or(l.plainName(names, piece), names.Owned("piece", piece))]
		}
	}
	return l
}

// plainName is that of an unmarked piece of the same side, if several marked ones are called the same.
func (l *listener) plainName(names words.Game, piece engine.Piece) string {
	plain := piece
	plain.Mark = 0
	if _, known := l.pieces[names.Owned("piece", plain)]; known && names.Owned("pieces", plain) == names.Owned("pieces", piece) {
		return names.Owned("piece", plain)
	}
	return ""
}

// anyOf matches one of some names, the longest first.
func anyOf(names []string) string {
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for i, name := range names {
		names[i] = regexp.QuoteMeta(name)
	}
	return "(" + strings.Join(names, "|") + `)`
}

// pattern is a regular expression in which PIECE and PLACE stand for any one's name.
func (l *listener) pattern(text string) *regexp.Regexp {
	if l.patterns[text] == nil {
		var places []string
		for _, ofSide := range l.places {
			places = slices.AppendSeq(places, maps.Keys(ofSide))
		}
		names := strings.NewReplacer("PLACE", anyOf(places)+`\b`, "PIECE", anyOf(slices.Collect(maps.Keys(l.pieces))))
		l.patterns[text] = regexp.MustCompile(names.Replace(text))
	}
	return l.patterns[text]
}

// instruction is a kind of sentence, and how to do what it says.
type instruction struct {
	pattern string
	do      func(l *listener, found []string)
}

var instructions = []instruction{
	{`^If you have landed on PIECE on PLACE.* take him to PLACE`, func(l *listener, found []string) {
		if pile := l.on(l.place(found[2])); slices.ContainsFunc(pile, func(piece realPiece) bool { return piece.side != pile[0].side }) {
			l.carry(found[1], found[2], found[3])
		}
	}},
	{`^Take PIECE (?:that was hit )?from PLACE, which blinks orange, (?:back )?to PLACE`, func(l *listener, found []string) {
		l.carry(found[1], found[2], found[3])
	}},
	{`^Take PIECE (?:that was hit )?off PLACE`, func(l *listener, found []string) { l.carry(found[1], found[2], "the reserve") }},
	{`^(?:Take what you captured.* on|Take off the \d+ pieces.* starting on|.*Take him off|The pawn on) PLACE`, func(l *listener, found []string) {
		l.carry("the piece", found[1], "the reserve")
	}},
	{`^Put (?:\d+ )?PIECE (?:that was hit )?on (?:the cyan blinks, starting on |a green light, or back on )?PLACE`, func(l *listener, found []string) {
		l.carry(found[1], "the reserve", found[2])
	}},
	{`^Bring up a Reserve: put him on PLACE`, func(l *listener, found []string) {
		at := l.place(found[1])
		l.putOn(at, l.fetch(exactly(realPiece{side: l.sideWithReserveFor(at)})))
	}},
	{`^(?:For the computer, move|Move) (.*)`, func(l *listener, found []string) { l.makeMove(found[1]) }},
	{`(?:Press|press) ok to (?:end the turn|pass|spin|stop here)|^Press ok if so`, func(l *listener, _ []string) { l.pressOK() }},
}

// obey does what the first sentence says that has been spoken, still holds, and has not been obeyed.
func (l *listener) obey() (acted bool) {
	for due := true; due; {
		_, due = l.narrator.Due(l.at)
	}
	spoken := slices.DeleteFunc(slices.Clone(l.narrator.Current()), func(u words.Utterance) bool { return l.obeyed[u.Number] })
	for _, i := range instructions {
		for _, u := range spoken {
			found := l.pattern(i.pattern).FindStringSubmatch(u.Text)
			if found == nil {
				continue
			}
			l.note("hears %q", u.Text)
			l.obeyed[u.Number] = true
			i.do(l, found)
			if slices.ContainsFunc(spoken, func(u words.Utterance) bool { return strings.HasSuffix(u.Text, "so then press ok.") }) {
				l.pressOK()
			}
			l.actedAt = l.at
			return true
		}
	}
	// When the table has long been silent he reads the page, which has a little more.
	if l.at-l.actedAt > 8*time.Second && strings.Contains(l.View().Prompt, "Then press ok.") {
		l.pressOK()
		l.actedAt = l.at
		return true
	}
	return false
}

func (l *listener) place(name string) engine.Spot { return l.places[l.shown.Turn][name] }

func (l *listener) carry(piece, from, to string) {
	fromSpot, toSpot := l.place(from), l.place(to)
	l.putOn(toSpot, l.liftFrom(fromSpot, l.pieces[piece]))
}

// sideWithReserveFor is the side on whose half of the board a spot is.
func (l *listener) sideWithReserveFor(at engine.Spot) engine.Side {
	board := &l.mat.Game.Board
	for side := range l.mat.Game.Sides {
		if (l.mat.Seat(engine.Side(side)) == engine.South) == (board.Spots[at][0].Rank < board.Ranks/2) {
			return engine.Side(side)
		}
	}
	return engine.Nobody
}

// makeMove makes a move as it is described, a piece's journey at a time, and takes off what
// it is said to capture. The table asks for the other chores.
func (l *listener) makeMove(text string) {
	mover, places := l.shown.Turn, l.places[l.shown.Turn]
	const journey = `(round pawn|square pawn|Post Guard|Relief Guard)? from PLACE (?:to PLACE|off the board)(?:, (by way of|capturing on) ((?:(?:, | and )?(?:[a-m]?\d+\b))+))?(?:, sending .*? back to PLACE)?`
	for _, found := range l.pattern(journey).FindAllStringSubmatch(text, -1) {
		fits := ofSide(mover)
		switch found[1] {
		case "Post Guard":
			fits = exactly(realPiece{mover, 'P'})
		case "Relief Guard":
			fits = exactly(realPiece{side: mover})
		case "round pawn", "square pawn":
			fits = l.pieces["a "+found[1]]
		}
		to, piece := engine.Off, l.liftFrom(places[found[2]], fits)
		if found[3] != "" {
			to = places[found[3]]
		}
		others := l.pattern("PLACE").FindAllString(found[5], -1)
		for _, name := range others {
			if found[4] == "by way of" && !l.mat.Game.Spins() {
				l.putOn(places[name], piece)
				l.liftFrom(places[name], anyPiece)
			}
		}
		l.putOn(to, piece)
		isHit := func(other realPiece) bool { return other.side != mover }
		if found[6] != "" && to != engine.Off && slices.ContainsFunc(l.on(to), isHit) {
			l.putOn(places[found[6]], l.liftFrom(to, isHit))
		}
		for _, name := range others {
			if found[4] == "capturing on" {
				l.putOn(engine.Off, l.liftFrom(places[name], anyPiece))
			}
		}
	}
}

// checkNamedLights fails if a sentence names a light that is not on.
func (p *parlour) checkNamedLights() {
	if p.shown.Mat.Game == nil {
		return
	}
	seen := p.blinks()
	named := map[string][]hw.Cell{"blinks orange": seen.orange, "blink orange": seen.orange, "cyan blink": seen.cyan, "blinks cyan": seen.cyan,
		"green light": seen.green, "blinking green": seen.green}
	for _, line := range english.Lines(p.shown, false) {
		for light, cells := range named {
			if len(cells) == 0 && strings.Contains(line.Text, light) {
				p.fail("no light fits %q", line.Text)
			}
		}
	}
}
