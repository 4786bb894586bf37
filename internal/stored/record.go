package match

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlour/engine"
	"parlour/engine/games"
)

// Load applies records until one makes no sense, and says how many did. The
// match is nil if none did.
func Load(records []string) (m *Match, good int, err error) {
	m = new(Match)
	for n, record := range records {
		if err := m.Apply(record); err != nil {
			if n == 0 {
				m = nil
			}
			return m, n, fmt.Errorf("record %d: %w", n+1, err)
		}
	}
	if len(records) == 0 {
		return nil, 0, errors.New("there are no records")
	}
	return m, len(records), nil
}

// Apply changes the match by one record, or not at all.
func (m *Match) Apply(record string) error {
	fields := strings.Split(record, "\t")
	kind, ok := kinds[fields[0]]
	switch {
	case !ok:
		return fmt.Errorf("%.20q is no kind of record", fields[0])
	case len(fields)-1 < kind.fields:
		return fmt.Errorf("%s needs %d fields", fields[0], kind.fields)
	case (m.Game == nil) != (fields[0] == "start"):
		return errors.New("a game has one start record, and it comes first")
	case m.Over() && fields[0] != "back":
		return fmt.Errorf("%s follows the end", fields[0])
	}
	return kind.apply(m, fields[1:])
}

var kinds = map[string]struct {
	fields int // at least
	apply  func(*Match, []string) error
}{
	"start":    {3, (*Match).start},
	"computer": {1, (*Match).computer},
	"lead":     {1, (*Match).lead},
	"leads":    {1, (*Match).leads},
	"spin":     {1, (*Match).spin},
	"move":     {2, (*Match).move},
	"back":     {0, (*Match).back},
	"unseen":   {0, (*Match).unseen},
	"end":      {2, (*Match).end},
}

func (m *Match) start(fields []string) error {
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
	m.Game, m.Start, m.Date, m.Turned = game, position, date, slices.Contains(fields[3:], "turned")
	m.Led = !game.Spins()
	return nil
}

func (m *Match) computer(fields []string) error {
	level, err := strconv.Atoi(fields[0])
	if err != nil || level < 0 || level > MaxLevel || (level == 0) != (len(fields) == 1) {
		return fmt.Errorf("%.20q is not a level for %d sides", fields[0], len(fields)-1)
	}
	var sides []engine.Side
	for _, name := range fields[1:] {
		side, err := m.side(name)
		if err != nil {
			return err
		}
		sides = append(sides, side)
	}
	m.Level, m.Computer = level, sides
	return nil
}

func (m *Match) lead(fields []string) error {
	spin, err := engine.ParseSpin(fields[0])
	if err != nil {
		return err
	}
	if m.Led {
		return errors.New("the lead is already settled")
	}
	m.Leads = append(m.Leads, spin)
	return nil
}

func (m *Match) leads(fields []string) error {
	side, err := m.side(fields[0])
	if err != nil {
		return err
	}
	if m.Led || !slices.Contains(m.Start.(engine.Spinner).Seated(), side) {
		return fmt.Errorf("%s cannot take the lead", fields[0])
	}
	m.Start, m.Led = m.Start.(engine.Spinner).Lead(side), true
	return nil
}

func (m *Match) spin(fields []string) error {
	spin, err := engine.ParseSpin(fields[0])
	if err != nil {
		return err
	}
	if !m.Game.Spins() || !m.Led || len(m.Spins) != len(m.Moves) {
		return errors.New("no spin is due")
	}
	m.Spins = append(m.Spins, spin)
	return nil
}

// move goes by the position, since one play can be written in several ways. The
// notation decides only between routes with the same result.
func (m *Match) move(fields []string) error {
	position, spin := m.Position(), m.Spin(len(m.Moves))
	if m.Game.Spins() && spin == (engine.Spin{}) {
		return errors.New("a move comes before its spin")
	}
	after, err := m.Game.Parse(fields[1])
	if err != nil {
		return err
	}
	for _, move := range position.Moves(spin) {
		if move.After == after && (m.Game.Spins() || position.Notate(move) == fields[0]) {
			move.Steps = slices.Clone(move.Steps) // lets the other moves' steps go
			m.Moves = append(m.Moves, move)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a legal move", fields[0])
}

func (m *Match) back([]string) error {
	if len(m.Moves) == 0 {
		return errors.New("there is no move to take back")
	}
	m.Moves = m.Moves[:len(m.Moves)-1]
	m.Winner, m.Reason = "", ""
	return nil
}

func (m *Match) unseen(fields []string) error {
	all := slices.Concat(m.Game.Board.Spots...)
	var cells []engine.Cell
	for _, name := range fields {
		i := slices.IndexFunc(all, func(c engine.Cell) bool { return c.String() == name })
		if i < 0 {
			return fmt.Errorf("%.20q is not a cell of %s", name, m.Game.Title)
		}
		cells = append(cells, all[i])
	}
	m.Unseen = cells
	return nil
}

func (m *Match) end(fields []string) error {
	if winner := fields[0]; winner != Unfinished && winner != Draw {
		if _, err := m.side(winner); err != nil {
			return err
		}
	}
	m.Winner, m.Reason = fields[0], fields[1]
	return nil
}

func (m *Match) side(name string) (engine.Side, error) {
	i := slices.IndexFunc(m.Game.Sides, func(p engine.Player) bool { return p.Name == name })
	if i < 0 {
		return 0, fmt.Errorf("%.20q is not a side of %s", name, m.Game.Title)
	}
	return engine.Side(i), nil
}
