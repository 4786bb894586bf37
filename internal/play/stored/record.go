package stored

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/play/houserules"
)

var (
	errUnknown = errors.New("is no kind of record")
	errIllegal = errors.New("is not a legal move")
)

// Apply changes the game by one record, or not at all. Whatever the record holds,
// the game's text and the error are safe to print.
func (g *Game) Apply(record string) error {
	fields := fieldsOf(record)
	kind, ok := kinds[fields[0]]
	switch {
	case !ok:
		return fmt.Errorf("%.20q %w", fields[0], errUnknown)
	case len(fields)-1 < kind.fields:
		return fmt.Errorf("%s needs %d fields", fields[0], kind.fields)
	case (g.Game == nil) != (fields[0] == "start"):
		return errors.New("a game has one start record, and it comes first")
	case g.Over() && !slices.Contains(afterTheEnd, fields[0]):
		return fmt.Errorf("%s follows the end", fields[0])
	}
	err := kind.apply(g, fields[1:])
	if err == nil && slices.Contains(decisions, fields[0]) {
		g.decisions++
	}
	return err
}

// afterTheEnd lists the kinds of record that may follow an end.
var afterTheEnd = []string{BackRecord, LeftRecord, "park", ResumeRecord, "followed"}

// fieldsOf splits a record, with U+FFFD for all that could command a terminal or
// reorder a line: control and format characters, and bytes that are not UTF-8.
func fieldsOf(record string) []string {
	return strings.Split(strings.Map(func(r rune) rune {
		if r == '\t' || houserules.Printable(r) {
			return r
		}
		return unicode.ReplacementChar
	}, record), "\t")
}

// kinds says how to apply each kind of record. The package comment has their fields.
var kinds = map[string]struct {
	fields int // at least
	apply  func(*Game, []string) error
}{
	"start":     {3, (*Game).start},
	"computer":  {1, (*Game).computer},
	"lead":      {1, (*Game).lead},
	"leads":     {1, (*Game).leads},
	"spin":      {1, (*Game).spin},
	"move":      {2, (*Game).move},
	"chosen":    {2, (*Game).chosen},
	"back":      {0, (*Game).back},
	"returning": {0, (*Game).returning},
	"returned":  {0, func(g *Game, _ []string) error { g.Returning, g.Restoring = false, false; return nil }},
	"park":      {0, (*Game).park},
	"restoring": {0, func(g *Game, _ []string) error { g.Restoring = true; return nil }},
	"pause":     {0, func(g *Game, _ []string) error { g.Paused = true; return nil }},
	"unpause":   {0, func(g *Game, _ []string) error { g.Paused = false; return nil }},
	"resume":    {0, func(g *Game, _ []string) error { g.Parked, g.Paused = false, false; return nil }},
	"unseen":    {0, (*Game).unseen},
	"end":       {2, (*Game).end},
	"rules":     {0, (*Game).rules},
	"player":    {2, (*Game).player},
	"clock":     {3, (*Game).clock},
	"match":     {6, (*Game).match},
	"double":    {0, (*Game).double},
	"take":      {0, (*Game).take},
	"far":       {2, (*Game).far},
	"guest":     {2, (*Game).guest},
	"offer":     {2, (*Game).offer},
	"agree":     {1, (*Game).agree},
	"decline":   {0, (*Game).decline},
	"hints":     {0, func(g *Game, _ []string) error { g.Far.Hints = true; return nil }},
	"unchosen":  {0, (*Game).unchosen},
	"heard":     {1, (*Game).heard},
	"followed":  {1, (*Game).followed},
	"field":     {1, (*Game).field},
	"left":      {0, func(g *Game, _ []string) error { g.MatchLeft = true; return nil }},
}

func (g *Game) start(fields []string) error {
	game, err := games.Find(fields[0])
	if err != nil {
		return err
	}
	position, err := game.Parse(fields[1])
	if err != nil {
		return err
	}
	date, err := time.Parse(time.RFC3339, fields[2])
	if err != nil {
		return err
	}
	g.Game, g.Start, g.Date = game, position, date
	g.Turned = slices.Contains(fields[3:], "turned")
	g.Led = !game.Spins()
	return nil
}

func (g *Game) computer(fields []string) error {
	level, err := strconv.Atoi(fields[0])
	isLevel := err == nil && 0 <= level && level <= MaxLevel
	hasSides := len(fields) > 1
	if !isLevel || hasSides != (level > 0) {
		return fmt.Errorf("%.20q is not a level for %d sides", fields[0], len(fields)-1)
	}
	sides, err := g.sides(fields[1:])
	if err != nil {
		return err
	}
	g.Level, g.Computer, g.Chosen = level, sides, nil
	if level > 0 {
		g.Opponent = Opponent{level, sides}
	}
	return nil
}

func (g *Game) lead(fields []string) error {
	spin, err := engine.ParseSpin(fields[0])
	if err != nil {
		return err
	}
	if g.Led {
		return errors.New("the lead is already settled")
	}
	g.Leads = append(g.Leads, spin)
	return nil
}

func (g *Game) leads(fields []string) error {
	side, err := g.side(fields[0])
	if err != nil {
		return err
	}
	if g.Led || !slices.Contains(g.Start.(engine.Spinner).Seated(), side) {
		return fmt.Errorf("%s cannot take the lead", fields[0])
	}
	g.Start, g.Led = g.Start.(engine.Spinner).Lead(side), true
	return nil
}

func (g *Game) spin(fields []string) error {
	spin, err := engine.ParseSpin(fields[0])
	if err != nil {
		return err
	}
	hasYetToSpin := g.Game.Spins() && len(g.Spins) == len(g.Moves)
	if !hasYetToSpin || !g.Led || g.Doubled() {
		return errors.New("no spin is due")
	}
	g.Spins = append(g.Spins, spin)
	return nil
}

// legal finds a move by its position, since one play can be written in several
// ways. The notation decides only between routes with the same result.
func (g *Game) legal(fields []string) (engine.Move, error) {
	position, spin := g.Position(), g.Spin(len(g.Moves))
	if g.Game.Spins() && spin == (engine.Spin{}) {
		return engine.Move{}, errors.New("a move comes before its spin")
	}
	after, err := g.Game.Parse(fields[1])
	if err != nil {
		return engine.Move{}, err
	}
	for _, move := range position.Moves(spin) {
		if move.After == after && (g.Game.Spins() || position.Notate(move) == fields[0]) {
			move.Steps = slices.Clone(move.Steps) // the steps of all the legal moves share one array, which can now be freed
			return move, nil
		}
	}
	return engine.Move{}, fmt.Errorf("%.40q %w", fields[0], errIllegal)
}

func (g *Game) chosen(fields []string) error {
	move, err := g.legal(fields)
	if err == nil {
		g.playOn()
		g.Chosen = &move
	}
	return err
}

func (g *Game) move(fields []string) error {
	move, err := g.legal(fields)
	if err == nil {
		g.play(move)
	}
	return err
}

func (g *Game) play(move engine.Move) {
	if g.Chosen == nil {
		g.playOn()
	}
	g.Unheard = g.Far.Guest && g.Chosen == nil
	g.Moves = append(g.Moves, move)
	g.Chosen, g.Undone, g.Returning, g.Restoring = nil, nil, false, false
}

func (g *Game) back([]string) error {
	if len(g.Moves) <= g.FixedMoves() {
		return errors.New("there is no move to take back")
	}
	n := len(g.Moves) - 1
	undone := g.Moves[n]
	g.Moves, g.Chosen, g.Undone = g.Moves[:n], nil, &undone
	g.Winner, g.Ending, g.Points = "", Ending{}, 0
	g.Offer, g.Unheard = Offer{}, false
	g.TakeBacks++
	delete(g.outdated, n)
	return nil
}

func (g *Game) returning([]string) error {
	if g.Undone == nil {
		return errors.New("no move has been taken back")
	}
	g.Returning = true
	return nil
}

func (g *Game) park(fields []string) error {
	order, err := numbers(fields[:min(1, len(fields))], 1<<30)
	if err != nil {
		return err
	}
	g.Parked, g.Restoring = true, false
	if len(order) > 0 { // version 2 has none
		g.ParkOrder = order[0]
		g.Extra = g.Extra || g.ParkOrder == extraOrder
	}
	return nil
}

func (g *Game) unseen(fields []string) error {
	all := slices.Concat(g.Game.Board.Spots...)
	var cells []engine.Cell
	for _, name := range fields {
		i := slices.IndexFunc(all, func(c engine.Cell) bool { return c.String() == name })
		if i < 0 {
			return fmt.Errorf("%.20q is not a cell of %s", name, g.Game.Title)
		}
		cells = append(cells, all[i])
	}
	g.Unseen = cells
	return nil
}

func (g *Game) end(fields []string) error {
	if winner := fields[0]; winner != Unfinished && winner != Draw {
		if _, err := g.side(winner); err != nil {
			return err
		}
	}
	g.Winner, g.Ending = fields[0], parseEnding(g.Game, fields[1])
	g.Parked, g.Paused, g.Offer = false, false, Offer{}
	if points, err := numbers(fields[2:min(3, len(fields))], 1<<20); err == nil && len(points) > 0 {
		g.Points = points[0]
	}
	return nil
}

func (g *Game) sides(names []string) (sides []engine.Side, err error) {
	for _, name := range names {
		side, err := g.side(name)
		if err != nil {
			return nil, err
		}
		sides = append(sides, side)
	}
	return sides, nil
}

func (g *Game) side(name string) (engine.Side, error) {
	i := slices.IndexFunc(g.Game.Sides, func(p engine.Player) bool { return p.Name == name })
	if i < 0 {
		return 0, fmt.Errorf("%.20q is not a side of %s", name, g.Game.Title)
	}
	return engine.Side(i), nil
}
