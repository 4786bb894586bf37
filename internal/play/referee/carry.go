package referee

import (
	"cmp"
	"slices"

	"parlour/engine"
)

// Carry is one piece that hands are to take from one place to another. All guidance is a
// list of carries, in an order that can be followed.
type Carry struct {
	Why      Why
	Piece    engine.Piece // its side and kind. Its Spot means nothing
	Unknown  bool         // the table cannot tell which piece it is
	From, To Place

	// Later says that it must wait for the others, or it could not be told from them.
	Later bool
}

// Unfelt reports whether no sensor will tell when the carry has been made.
func (c Carry) Unfelt() bool {
	return (c.From.Unfelt || c.From == offBoard) && (c.To.Unfelt || !c.To.OnBoard())
}

// Place is one end of a carry.
type Place struct {
	Spot   engine.Spot // Off if it is not on the board
	Cell   engine.Cell
	InHand bool // the piece has been lifted already
	Unfelt bool // it lies on top of another, where no sensor feels it
}

// Why is what a carry is for.
type Why uint8

// The purposes of a carry.
const (
	PutRight Why = iota // after a wrong move, a knock or a take-back, or for a set-up
	PlayIt              // it is part of a move that is suggested or asked about
	Capture
	SendBack
	BringUp
	Forfeit

	// MaySendBack is SendBack, if the piece in the hand has landed on top of this one.
	MaySendBack
)

var (
	offBoard = Place{Spot: engine.Off}
	inHand   = Place{Spot: engine.Off, InHand: true}
)

// OnBoard reports whether the place is a cell.
func (p Place) OnBoard() bool { return p.Spot != engine.Off }

func (s *surface) place(c engine.Cell) Place { return Place{Spot: s.cell(c).spot, Cell: c} }

// carriesTo leads the pieces to a position. The excused gap is chores that may stay undone.
func (r *Referee) carriesTo(target engine.Position, excused gap) []Carry {
	l := r.layOut(r.game, &r.pieces, target, excused)
	if r.longStill { // by now a piece that was lifted has landed, if only on top of others
		l.landWhatIsUnfelt()
	}
	return l.carries()
}

// misplaced is a piece that should leave a place, or come to it.
type misplaced struct {
	thing
	Place
}

// carries pairs the pieces that are in the wrong place with the places that lack one.
func (l *layout) carries() []Carry {
	sources, targets := l.misplacedPieces()
	// A piece that was lifted from its own place may as well be lying beside the board.
	if len(l.hand) == 1 && l.hand[0].identity == known && l.hand[0].liftedFrom != nil {
		// It keeps its turn and its cell, so that it keeps the place that it was being led to.
		from := l.hand[0].liftedFrom
		held := misplaced{l.hand[0], Place{Spot: engine.Off, Cell: from.name, InHand: true}}
		turn := slices.IndexFunc(sources, func(other misplaced) bool { return other.Place.Spot >= from.spot })
		if turn < 0 {
			turn = len(sources)
		}
		sources = slices.Insert(sources, turn, held)
	}
	// A piece that nothing is known of can only be paired where there is no choice.
	onlyOne := len(sources) == 1 && len(targets) == 1
	var list []Carry
	for _, source := range sources {
		c := Carry{Piece: source.Piece, Unknown: source.identity != known, From: source.Place, To: offBoard}
		i := -1
		if source.identity == known || onlyOne {
			i = l.nearestAlike(source, targets)
		}
		if i >= 0 {
			c.Piece, c.Unknown, c.To = targets[i].Piece, false, targets[i].Place
			targets = slices.Delete(targets, i, i+1)
		}
		if c.From.OnBoard() || c.To.OnBoard() {
			list = append(list, c)
		}
	}
	for _, target := range targets {
		list = append(list, Carry{Piece: target.Piece, From: offBoard, To: target.Place})
	}
	if l.board.Shapes { // a pawn is known by its shape, whatever colour it will show
		for i := range list {
			list[i].Piece.Side = engine.Side(list[i].Piece.Shape)
		}
	}
	return inOrder(list)
}

// misplacedPieces gives each a cell. Where a spot has a choice, they are those that changed last.
func (l *layout) misplacedPieces() (sources, targets []misplaced) {
	for i := range l.on {
		at := engine.Spot(i)
		surplus, lacking := l.differences(at)
		if len(surplus)+len(lacking) == 0 {
			continue
		}
		full, empty := l.cellsByAge(at)
		hidden := max(len(l.on[at])-len(l.board.Spots[at]), 0)
		for n, t := range surplus {
			place := Place{Spot: at, Cell: l.top(at), Unfelt: true}
			if i := slices.IndexFunc(full, func(c engine.Cell) bool { return l.holds(l.cell(c), t) }); i > 0 {
				full[0], full[i] = full[i], full[0]
			}
			if n >= hidden && len(full) > 0 {
				place, empty, full = l.place(full[0]), append(empty, full[0]), full[1:]
			}
			sources = append(sources, misplaced{t, place})
		}
		for _, t := range lacking {
			place := Place{Spot: at, Cell: l.vacancy(at), Unfelt: true}
			if len(empty) > 0 {
				place, empty = l.place(empty[0]), empty[1:]
			}
			targets = append(targets, misplaced{t, place})
		}
	}
	return sources, targets
}

// holds reports whether a piece is known to stand on a cell, of those of its spot.
func (l *layout) holds(c *cell, t thing) bool {
	if t.landedOn != nil {
		return t.landedOn == c
	}
	return t.identity == known && c.side == t.Side
}

// cellsByAge lists the cells of a spot that are believed, the last to change first.
func (s *surface) cellsByAge(at engine.Spot) (full, empty []engine.Cell) {
	cells := slices.Clone(s.board.Spots[at])
	slices.SortStableFunc(cells, func(a, b engine.Cell) int { return cmp.Compare(s.cell(b).changedAt, s.cell(a).changedAt) })
	for _, c := range cells {
		switch {
		case s.cell(c).unseen:
		case s.cell(c).feel == Empty:
			empty = append(empty, c)
		default:
			full = append(full, c)
		}
	}
	return full, empty
}

// nearestAlike is the index of the target that a piece came from, or else of the nearest that
// it suits, or -1.
func (l *layout) nearestAlike(source misplaced, targets []misplaced) int {
	distance := func(t misplaced) int {
		if source.identity == known && t.Place.Spot == source.Piece.Spot {
			return -1
		}
		files, ranks := t.Cell.File-source.Cell.File, t.Cell.Rank-source.Cell.Rank
		return files*files + ranks*ranks + 1000*oneIf(t.Mark != source.Mark)
	}
	nearest := -1
	for i, t := range targets {
		if l.alike(source.thing, t.thing) && (nearest < 0 || distance(t) < distance(targets[nearest])) {
			nearest = i
		}
	}
	return nearest
}

// inOrder puts first the carry to do now, with any that are just like it, and marks the rest
// as Later. Lights cannot say which piece goes where, so only those are lit.
func inOrder(list []Carry) []Carry {
	if len(list) == 0 {
		return nil
	}
	blocker := func(c Carry) int {
		return slices.IndexFunc(list, func(other Carry) bool { return other.From.OnBoard() && c.To.OnBoard() && other.From.Cell == c.To.Cell })
	}
	isBlocked := func(c Carry) bool { return blocker(c) >= 0 }
	isCrowded := func(c Carry) bool {
		return c.To.OnBoard() && slices.ContainsFunc(list, func(other Carry) bool { return other.From.Spot == c.To.Spot })
	}
	rank := func(c Carry) int {
		switch {
		case isBlocked(c):
			return 6
		case c.From.InHand:
			return 0
		case isCrowded(c):
			return 5
		case c.Unfelt():
			return 4
		case c.From.OnBoard() && c.To.OnBoard():
			return 1
		case c.From.OnBoard():
			return 2
		}
		return 3
	}
	list = slices.SortedStableFunc(slices.Values(list), func(a, b Carry) int { return rank(a) - rank(b) })
	if isBlocked(list[0]) { // pieces must change places, so one goes off the board for a while
		i := blocker(list[0])
		comesBack := list[i]
		list[i].To, comesBack.From = offBoard, offBoard
		list[0], list[i] = list[i], list[0]
		list = append(list, comesBack)
	}
	first := list[0]
	list[0].Later = false
	for i, c := range list[1:] {
		bothGoOff := !first.To.OnBoard() && !c.To.OnBoard() && !first.From.Unfelt && !c.From.Unfelt
		bothComeOn := first.From == offBoard && c.From == offBoard && !c.To.Unfelt && !first.To.Unfelt
		sameKind := c.Piece.Side == first.Piece.Side && c.Piece.Mark == first.Piece.Mark
		list[i+1].Later = !(bothGoOff || bothComeOn && sameKind && !isBlocked(c))
	}
	return list
}

// CarriesFor leads the pieces on a board that feels as given to a position, as for a set-up.
func CarriesFor(g *engine.Game, p engine.Position, feel func(engine.Cell) Feel) []Carry {
	s := newSurface(&g.Board, feel)
	var log pieceLog
	log.trust(p, s.picture)
	l := s.layOut(g, &log, p, nil)
	l.hand = nil
	return l.carries()
}
