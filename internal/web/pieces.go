package web

import (
	"errors"
	"maps"
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
)

// sensors is the part of the simulated hardware that detects pieces.
type sensors interface {
	Place(hw.Cell, hw.Magnet)
	Lift(hw.Cell)
}

// token is one of the virtual table's pieces. Like a real one, it can be put anywhere, whatever the rules say.
type token struct {
	piece
	ID   int    `json:"id"`
	Tray string `json:"tray"` // where it goes when it leaves the board
}

func (t token) magnet() hw.Magnet {
	if t.Square {
		return hw.Square
	}
	return hw.Round
}

// pieces is all that lies on the virtual table. After each change, a sensor
// feels the lowest piece that stands on it.
type pieces struct {
	Version int     `json:"version"` // counts the changes
	Hand    int     `json:"hand"`    // the piece that hovers over its place, or 0
	Tokens  []token `json:"pieces"`  // in a stack, the lowest first

	mat     placement.Placement // with no game, the boards are bare
	sensors sensors
	felt    map[hw.Cell]hw.Magnet // what the sensors were last told
	lastID  int
	dropped string // where a piece was put, if that was the last change
	endDrag func() // removes the dragged piece's magnet from the simulation; nil if there is none
}

var errGone = errors.New("that piece is no longer on the table")

// lay clears the table and sets up a position. The pieces of the game's start that it lacks go in the trays.
func (p *pieces) lay(mat placement.Placement, start, pos engine.Position) {
	p.mat = mat
	p.Hand = 0
	p.Tokens = nil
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
	p.updateSensors()
}

// matches reports whether the sensors feel exactly the pieces of a game's position.
func (p *pieces) matches(g *engine.Game, pos engine.Position) bool {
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
	p.updateSensors()
}

func (p *pieces) add(drawn piece, tray string) {
	p.lastID++
	p.Tokens = append(p.Tokens, token{drawn, p.lastID, tray})
}

func (p *pieces) index(id int) int {
	return slices.IndexFunc(p.Tokens, func(t token) bool { return t.ID == id })
}

// lift takes a piece in hand. Any piece that was in hand already drops back to its place.
func (p *pieces) lift(id int) error {
	if p.index(id) < 0 {
		return errGone
	}
	p.Hand = id
	p.updateSensors()
	return nil
}

// put places a piece on top of whatever is on a cell. If cell is "", the piece goes to its tray.
func (p *pieces) put(id int, cell string) error {
	i := p.index(id)
	if i < 0 {
		return errGone
	}
	t := p.Tokens[i]
	p.Tokens = slices.Delete(p.Tokens, i, i+1)
	from := t.Place
	at := len(p.Tokens) // on top
	if cell == "" {
		t.Place = t.Tray
	} else {
		t.Place = p.emptiestCell(cell)
		if hit := p.hitBy(t); hit >= 0 {
			at = hit // under the piece that it hits, which is the next to be picked up
		}
	}
	p.Tokens = slices.Insert(p.Tokens, at, t)
	p.Hand = 0
	p.spread(from)
	p.updateSensors()
	p.dropped = t.Place
	return nil
}

// hitBy returns the index of the lone opponent that a token would hit by landing on its place, or -1. Only the games
// with spins have hits.
func (p *pieces) hitBy(t token) int {
	hasHits := p.mat.Game != nil && p.mat.Game.Spins()
	if !hasHits || p.height(t.Place) != 1 {
		return -1
	}
	return slices.IndexFunc(p.Tokens, func(other token) bool { return other.Place == t.Place && other.Side != t.Side })
}

// spot lists the cells of the spot that a place belongs to, in the order in which they are filled. A Backgammon point,
// for example, is one spot of several cells.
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

// height counts the pieces on a place.
func (p *pieces) height(place string) (n int) {
	for _, t := range p.Tokens {
		if t.Place == place {
			n++
		}
	}
	return n
}

// emptiestCell is where a tidy player would put a piece meant for a cell: on the first of the emptiest cells of its
// spot.
func (p *pieces) emptiestCell(cell string) string {
	return slices.MinFunc(p.spot(cell), func(a, b string) int { return p.height(a) - p.height(b) })
}

// spread moves a piece down from a stack if the place's spot has an empty cell. Sensors cannot see stacks, so they
// count a spot's pieces by its occupied cells.
func (p *pieces) spread(place string) {
	spot, empty := p.spot(place), p.emptiestCell(place)
	for i, t := range slices.Backward(p.Tokens) {
		if p.height(empty) == 0 && slices.Contains(spot, t.Place) && p.height(t.Place) > 1 {
			p.Tokens[i].Place = empty
		}
	}
}

// updateAppearance makes the pieces look as they do in the table's position, without moving any magnet. The sides swap
// colours if the player at the far end moved first, and a new king gets its crown.
func (p *pieces) updateAppearance(mat placement.Placement, pos engine.Position) {
	before := slices.Clone(p.Tokens)
	if mat.Turned != p.mat.Turned {
		p.mat = mat
		for i := range p.Tokens {
			p.Tokens[i].Side = 1 - p.Tokens[i].Side
		}
	}
	marks := map[piece][]string{} // by place and side
	for _, standing := range mat.Lay(pos) {
		drawn := pieceAt(standing.Sensor.String(), standing.Piece)
		key := piece{Place: drawn.Place, Side: drawn.Side}
		marks[key] = append(marks[key], drawn.Mark)
	}
	for key, want := range marks {
		p.setMarks(key, want)
	}
	if !slices.Equal(before, p.Tokens) {
		p.Version++
	}
}

// setMarks gives the wanted marks to the pieces with key's place and side. It leaves them alone if their number
// differs, as it does during a move.
func (p *pieces) setMarks(key piece, want []string) {
	var stack []*token
	var have []string
	for i, t := range p.Tokens {
		if t.Place == key.Place && t.Side == key.Side {
			stack = append(stack, &p.Tokens[i])
			have = append(have, t.Mark)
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

// updateSensors tells the sensors what stands on them now.
func (p *pieces) updateSensors() {
	p.Version++
	p.dropped = ""
	felt := map[hw.Cell]hw.Magnet{}
	for _, t := range slices.Backward(p.Tokens) { // from the top down, so that the lowest of a stack is what is felt
		if cell, err := hw.ParseCell(t.Place); err == nil && t.ID != p.Hand {
			felt[cell] = t.magnet()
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
	if p.endDrag != nil { // last, so that a piece slid onto a cell is felt without a break
		p.endDrag()
		p.endDrag = nil
	}
}
