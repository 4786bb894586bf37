package web

import (
	"errors"
	"maps"
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
)

// sensors is what feels the pieces.
type sensors interface {
	Place(hw.Cell, hw.Magnet)
	Lift(hw.Cell)
}

// token is one of the virtual table's pieces, which is a thing and knows no rules.
type token struct {
	piece
	ID   int    `json:"id"`
	Tray string `json:"tray"` // where it goes when it leaves the board
}

// pieces is all that lies on the virtual table. After each change, a sensor
// feels the lowest piece that stands on it.
type pieces struct {
	Version int     `json:"version"` // counts the changes
	Hand    int     `json:"hand"`    // the piece that hovers over its place, or 0
	Tokens  []token `json:"pieces"`  // in a stack, the lowest first

	mat     placement.Placement // with no game, the boards are bare
	sensors sensors
	felt    map[hw.Cell]hw.Magnet
	lastID  int
	dropped string // where a piece was put, if that was the last change
	letGo   func() // takes the dragged magnet away; nil if there is none
}

var errGone = errors.New("that piece is no longer on the table")

// lay clears the table and stands a position on it. The start's other pieces go
// in the trays.
func (p *pieces) lay(mat placement.Placement, start, pos engine.Position) {
	p.mat, p.Hand, p.Tokens = mat, 0, nil
	spare := slices.Clone(start.Pieces())
	for _, standing := range mat.Lay(pos) {
		// Where shapes count, a piece is owned by its shape, whatever colour it shows.
		i := slices.IndexFunc(spare, func(own engine.Piece) bool {
			return own.Shape == standing.Shape && (mat.Game.Board.Shapes || own.Side == standing.Side)
		})
		if i >= 0 {
			standing.Side = spare[i].Side
			spare = slices.Delete(spare, i, i+1)
		}
		p.add(pieceAt(standing.Sensor.String(), standing.Piece), trayOf(mat, standing.Side))
	}
	for _, own := range spare {
		own.Mark = 0
		p.add(pieceAt(trayOf(mat, own.Side), own), trayOf(mat, own.Side))
	}
	p.changed()
}

// standAs reports whether the sensors feel just the pieces of a game's position.
func (p *pieces) standAs(g *engine.Game, pos engine.Position) bool {
	if p.mat.Game != g {
		return false
	}
	want := map[hw.Cell]hw.Magnet{}
	for _, standing := range p.mat.Lay(pos) {
		want[standing.Sensor] = standing.Magnet()
	}
	return maps.Equal(want, p.felt)
}

// layLoose fills the trays with magnets of both poles, for bare boards.
func (p *pieces) layLoose() {
	for range 8 {
		p.add(piece{Place: southTray}, southTray)
		p.add(piece{Place: northTray, Square: true}, northTray)
	}
	p.changed()
}

func (p *pieces) add(looks piece, tray string) {
	p.lastID++
	p.Tokens = append(p.Tokens, token{looks, p.lastID, tray})
}

func (p *pieces) index(id int) int {
	return slices.IndexFunc(p.Tokens, func(t token) bool { return t.ID == id })
}

// lift takes a piece in hand. One that was there already drops back.
func (p *pieces) lift(id int) error {
	if p.index(id) < 0 {
		return errGone
	}
	p.Hand = id
	p.changed()
	return nil
}

// put stands a piece on top of whatever is on a cell, or with no cell in its tray.
func (p *pieces) put(id int, cell string) error {
	i := p.index(id)
	if i < 0 {
		return errGone
	}
	t := p.Tokens[i]
	p.Tokens = slices.Delete(p.Tokens, i, i+1)
	from := t.Place
	if t.Place = p.room(cell); cell == "" {
		t.Place = t.Tray
	}
	// A piece slips under a lone opponent, who is the next to be picked up.
	level := slices.IndexFunc(p.Tokens, func(other token) bool { return other.Place == t.Place && other.Side != t.Side })
	if level < 0 || cell == "" || p.height(t.Place) > 1 || p.mat.Game == nil || !p.mat.Game.Spins() {
		level = len(p.Tokens)
	}
	p.Hand, p.Tokens = 0, slices.Insert(p.Tokens, level, t)
	p.spread(from)
	p.changed()
	p.dropped = t.Place
	return nil
}

// spot lists the cells that make one spot with a place, in laying order.
func (p *pieces) spot(place string) []string {
	if p.mat.Game != nil {
		for _, spot := range p.mat.Game.Board.Spots {
			if cells := p.cells(spot); slices.Contains(cells, place) {
				return cells
			}
		}
	}
	return []string{place}
}

func (p *pieces) cells(spot []engine.Cell) []string {
	names := make([]string, len(spot))
	for i, c := range spot {
		names[i] = p.mat.Sensor(c).String()
	}
	return names
}

func (p *pieces) height(place string) (n int) {
	for _, t := range p.Tokens {
		if t.Place == place {
			n++
		}
	}
	return n
}

// room is where a tidy hand would put a piece meant for a cell: on the first
// of the emptiest cells of its spot.
func (p *pieces) room(cell string) string {
	return slices.MinFunc(p.spot(cell), func(a, b string) int { return p.height(a) - p.height(b) })
}

// spread moves a piece down from a stack when its spot has an empty cell, because
// sensors count a spot's pieces by its cells.
func (p *pieces) spread(place string) {
	spot, empty := p.spot(place), p.room(place)
	for i, t := range slices.Backward(p.Tokens) {
		if p.height(empty) == 0 && slices.Contains(spot, t.Place) && p.height(t.Place) > 1 {
			p.Tokens[i].Place = empty
		}
	}
}

// resemble makes the pieces look as the table has them: they change colours when
// the other end moves first, and a king gets his crown. No magnet moves.
func (p *pieces) resemble(mat placement.Placement, pos engine.Position) {
	before := slices.Clone(p.Tokens)
	if mat.Turned != p.mat.Turned {
		p.mat = mat
		for i := range p.Tokens {
			p.Tokens[i].Side = 1 - p.Tokens[i].Side
		}
	}
	marks := map[piece][]string{} // by place and side
	for _, standing := range mat.Lay(pos) {
		looks := pieceAt(standing.Sensor.String(), standing.Piece)
		key := piece{Place: looks.Place, Side: looks.Side}
		marks[key] = append(marks[key], looks.Mark)
	}
	for key, want := range marks {
		p.mark(key, want)
	}
	if !slices.Equal(before, p.Tokens) {
		p.Version++
	}
}

// mark gives marks to a side's pieces on a place, if there are as many as marks.
func (p *pieces) mark(key piece, want []string) {
	var stack []*token
	var have []string
	for i, t := range p.Tokens {
		if t.Place == key.Place && t.Side == key.Side {
			stack, have = append(stack, &p.Tokens[i]), append(have, t.Mark)
		}
	}
	slices.Sort(have)
	slices.Sort(want)
	if len(have) == len(want) && !slices.Equal(have, want) {
		for i, t := range stack {
			t.Mark = want[i]
		}
	}
}

// changed tells the sensors what stands on them now.
func (p *pieces) changed() {
	p.Version, p.dropped = p.Version+1, ""
	felt := map[hw.Cell]hw.Magnet{}
	for _, t := range slices.Backward(p.Tokens) {
		if cell, err := hw.ParseCell(t.Place); err == nil && t.ID != p.Hand {
			if felt[cell] = hw.Round; t.Square {
				felt[cell] = hw.Square
			}
		}
	}
	for cell := range p.felt {
		if felt[cell] == hw.None {
			p.sensors.Lift(cell)
		}
	}
	for cell, magnet := range felt {
		if p.felt[cell] != magnet {
			p.sensors.Place(cell, magnet)
		}
	}
	p.felt = felt
	if p.letGo != nil { // last, so that a piece slid onto a cell is felt without a break
		p.letGo()
		p.letGo = nil
	}
}
