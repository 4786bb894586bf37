package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
)

// Situation is what the table has to tell the room now.
func (t *Table) Situation() *situation.Situation {
	if t.described != t.revision {
		t.described, t.situation = t.revision, t.describe()
	}
	return t.situation
}

func (t *Table) describe() *situation.Situation {
	s := &situation.Situation{Buttons: t.buttons(), Faults: t.faults.standing, InPlay: t.inPlay()}
	s.Unattended = t.asking == nil && !s.InPlay && !t.lobby.attended && t.lobby.lesson == nil
	g := t.game
	unread := func(o Offer) bool { return !t.boards[o.Corner.Board].everLive }
	switch {
	case len(s.Faults) == 0 && slices.ContainsFunc(t.Games, unread):
		s.Code = situation.Starting // dark, so that a piece put down at the first light counts as a landing
	case t.lobby.tested != nil:
		t.describeTest(s)
	case t.lobby.lesson != nil:
		t.describeLesson(s)
	case s.InPlay || g != nil && g.Over() && !g.showsResult():
		t.describeGame(s)
	default:
		s.Level = t.lobby.level
		t.describeLobby(s)
		t.lobby.invitation.describe(s)
		t.describeTerms(s)
	}
	s.Proposal = t.asking
	if g != nil && g.phase == parked {
		s.Parked = situation.Parked{Mat: g.mat, Start: engine.Public(g.Start), Position: g.told.position}
	}
	return s
}

// describeTerms says what the set-up that is showing would be played under, and
// otherwise how any match stands.
func (t *Table) describeTerms(s *situation.Situation) {
	switch s.Code {
	case situation.Preview, situation.Incomplete, situation.Ready:
		start := s.Start
		if o := t.shownOpening(); s.Code == situation.Ready && o != nil {
			start = o.start
		}
		_, secret := start.(engine.Secret)
		tm := t.termsOf(s.Mat.Game, start, secret || slices.Contains(s.Mat.Game.Starts, start))
		s.Rules, s.Names, s.Match, s.Level = tm.rules, tm.names, tm.match, tm.Level
	}
	if s.LeftMatch = t.lobby.leftMatch; t.match != nil {
		s.WaitingMatch = situation.WaitingMatch{Game: t.match.Game, Match: t.match.Outcome()}
	}
}

func (g *game) describeTerms(s *situation.Situation) {
	s.Rules, s.Names, s.Match, s.Clocks = g.Rules, g.Names, g.told.match, g.clocks()
}

func (t *Table) describeTest(s *situation.Situation) {
	s.Code = situation.SensorTest
	for i := range t.boards {
		for rank, row := range t.boards[i].felt {
			for file, magnet := range row {
				if c := (hw.Cell{Board: hw.Board(i), File: file, Rank: rank}); magnet != hw.None || t.lobby.tested[c] {
					s.Tested = append(s.Tested, situation.Tested{Cell: c, Magnet: magnet, Touched: t.lobby.tested[c]})
				}
			}
		}
	}
}

// describeLobby puts what hands are doing before what is merely there.
func (t *Table) describeLobby(s *situation.Situation) {
	g, o, near := t.game, t.shownOpening(), t.nearlySetUp()
	switch {
	case o != nil && (o.referee.Moved() || o == t.lobby.offer):
		t.describeOpening(s, o)
	case t.lobby.preview != nil:
		t.describeSetUp(s, situation.Preview, t.lobby.preview)
	case near != nil:
		t.describeSetUp(s, situation.Incomplete, near)
	case g != nil && g.Over():
		g.describeResult(s)
	case o != nil:
		t.describeOpening(s, o)
	default:
		t.describeIdle(s)
	}
}

// nearlySetUp is a set-up that somebody has all but finished, or nil. A game that
// was left near its start is none.
func (t *Table) nearlySetUp() *setUp {
	for i := range t.boards {
		b, g := &t.boards[i], t.game
		left := g != nil && g.board == b && (b.settledAt <= g.since || g.referee.Wrong() == 0)
		ready := b.opening() != nil && b.opening().referee.Wrong() == 0
		if b.nearlySetUp() && t.lobby.attended && !left && !ready {
			return b.nearest
		}
	}
	return nil
}

// describeIdle also asks, for a minute, for pieces to be lifted that keep a game
// from beginning on an empty board.
func (t *Table) describeIdle(s *situation.Situation) {
	s.Code = situation.Idle
	for i := range t.boards {
		switch b := &t.boards[i]; {
		case !b.live || b.nearest == nil || !b.nearest.bare:
		case len(b.wrong) == 0 || b.opening() != nil && !b.opening().referee.Moved():
			s.Mat, s.Turn = b.nearest.Placement, b.nearest.start.Turn()
		case t.lobby.attended && (t.game == nil || t.game.board != b):
			s.Code, s.Mat, s.Lift = situation.ClearBoard, b.nearest.Placement, sensorsOf(b.nearest.Placement, b.wrong)
			if len(b.wrong) == 1 { // somebody has tried to begin
				s.Turn, s.MayLand = b.nearest.start.Turn(), b.nearest.entries()
			}
		}
	}
}

func (t *Table) describeSetUp(s *situation.Situation, code situation.Code, up *setUp) {
	s.Code, s.Mat, s.Start, s.Number, s.Pieces = code, up.Placement, engine.Public(up.start), up.Number, t.boards[up.Corner.Board].lay(up)
	lift, place := referee.Compare(&up.Felt().Board, up.start, t.boards[up.Corner.Board].felt.through(up.Placement))
	if s.Lift = sensorsOf(s.Mat, lift); code == situation.Incomplete {
		s.Place = sensorsOf(s.Mat, place)
	}
	if _, secret := up.start.(engine.Secret); secret { // its colours are not for showing yet
		for _, piece := range s.Pieces {
			s.Place = append(s.Place, piece.Sensor)
		}
	}
	if up.bare && len(lift) == 0 { // then show where it begins
		s.MayLand = up.entries()
	}
}

// entries lists the sensors on which the first piece of a bare set-up may land.
func (up *setUp) entries() (sensors []hw.Cell) {
	for _, move := range up.start.Moves(engine.Spin{}) {
		sensors = append(sensors, up.Sensor(up.Game.Board.Spots[move.Steps[0].To][0]))
	}
	return sensors
}

func (t *Table) describeOpening(s *situation.Situation, o *opening) {
	o.describe(s, nil)
	s.Start, s.Position = engine.Public(o.history.Start), engine.Public(o.history.Start)
	switch {
	case o == t.lobby.offer:
		s.Code, s.Other = situation.Switch, o.Game
	case s.Code == situation.Move && !o.referee.Moved():
		s.Code, s.Seats = situation.Ready, nil
		for _, end := range o.board.openings {
			if !o.Game.Spins() {
				s.Seats = append(s.Seats, end.mat.Seat(s.Turn))
			}
		}
	}
}

var needCodes = [...]situation.Code{
	referee.NeedMove: situation.Move, referee.NeedLanding: situation.Land, referee.NeedChores: situation.Chores,
	referee.NeedJump: situation.JumpOn, referee.NeedOtherPiece: situation.WrongPiece,
	referee.NeedOK: situation.EndTurn, referee.NeedStop: situation.StopOrJump, referee.NeedChoice: situation.Question,
	referee.NeedArrows: situation.ArrowLeft, referee.NeedRepair: situation.Mismatch, referee.NeedReturn: situation.Return,
}

// describe fills in what the referee has to say.
func (r *refereed) describe(s *situation.Situation, suggested *engine.Move) {
	guide, on := r.referee.Guide(suggested), func(cells []engine.Cell) []hw.Cell { return sensorsOf(r.mat, cells) }
	s.Code, s.Mat, s.Left, s.Reason, s.Chores = needCodes[guide.Need], r.mat, guide.Left, guide.Reason, guide.Chores
	if s.Play.Move = guide.Name; guide.Move != nil {
		s.Play = situation.PlayOf(guide.From, engine.Spin{}, *guide.Move)
	}
	s.Turn, s.Seats = guide.Turn, []engine.Seat{r.mat.Seat(guide.Turn)}
	s.Cells = situation.Cells{
		MayLand: on(guide.MayLand), Costly: on(guide.Costly), MayMove: on(guide.MayMove), Lift: on(guide.Lift), Place: on(guide.Place),
		Unfelt: on(guide.Unfelt.Played), Under: on(guide.Unfelt.Lift), Onto: on(guide.Unfelt.Place),
	}
	for _, piece := range guide.Pieces {
		standing := placement.Standing{Piece: piece.Piece, Sensor: r.mat.Sensor(piece.Cell)}
		if s.Pieces = append(s.Pieces, standing); piece.Frozen {
			s.Frozen = append(s.Frozen, standing)
		}
	}
}

// awaitsMove reports whether a move that is lit is still the thing to ask for.
func (r *refereed) awaitsMove(s *situation.Situation) bool {
	return s.Code == situation.Move || s.Code == situation.EndTurn && !r.referee.Moved()
}

func (t *Table) describeGame(s *situation.Situation) {
	g, unsaved := t.game, len(t.outbox.pending) > 0
	suggested := g.hint
	if g.Chosen != nil && !unsaved {
		suggested = g.Chosen
	}
	g.describe(s, suggested)
	g.describeTerms(s)
	s.JustTaken = len(g.Doubles) > 0 && g.Fixed() == len(g.Moves) && !g.Doubled() && !unsaved
	s.Start, s.Spin, s.SpunAt = engine.Public(g.Start), g.told.spin, g.told.spunAt
	s.Landings, s.LandedAt = g.standing(g.told.landings), g.told.landedAt
	s.Position, s.Moves, s.Led = g.told.position, g.told.moves, g.Led && len(g.Leads) > 0
	if mayPlay := g.phase >= moving || g.phase == spinning && g.seatToMove().byHand(); !mayPlay || unsaved {
		s.Left = [2]uint8{1, 1}
	}
	if !g.Led {
		s.Turn, s.ForLead = g.told.spinner, true
	}

	switch {
	case g.menu.until != 0 && !t.menuOpen():
		s.Code = situation.LetGo
	case g.menu.offered:
		s.Code, s.Choice, s.Turn = situation.Offered, g.shownEnding(), g.answerer(g.shownEnding())
	case g.menu.until != 0:
		s.Code, s.Choice = situation.GiveUp, g.shownEnding()
		if s.Choice.Verb == command.Resign {
			s.Turn = g.sideNamed(s.Choice.Side)
		}
	case t.lobby.offer != nil:
		t.describeOffer(s, t.lobby.offer)
	case t.silent():
		s.Code = situation.BoardSilent
	case unsaved:
		s.Code, s.Turn = situation.Saving, g.told.position.Turn()
	case suggested != nil && g.awaitsMove(s):
		s.Whole = s.Code == situation.EndTurn && s.Play.Move == g.Position().Notate(*suggested)
		if s.Code, s.Play = situation.Hint, situation.PlayOf(g.Position(), g.spin(), *suggested); g.Chosen != nil {
			s.Code = situation.ComputerMove
		}
	case s.Code != situation.Move:
	case g.phase == spinningForLead:
		s.Code = situation.Lead
	case g.phase == doubled:
		s.Code, s.Turn = situation.Doubled, g.decider()
	case g.phase == awaitingSpin:
		s.Code = situation.SpinDue
	case g.thinking.asked || !g.seatToMove().byHand():
		s.Code = situation.Thinking
	}
	s.Seats = []engine.Seat{g.mat.Seat(s.Turn)}

	if _, secret := g.Start.(engine.Secret); secret && unsaved { // a colour waits for the disk
		s.Frozen = nil
		s.Pieces = slices.DeleteFunc(s.Pieces, func(p placement.Standing) bool {
			fresh := !slices.Contains(g.told.position.Pieces(), p.Piece)
			if fresh {
				s.MayLand = append(s.MayLand, p.Sensor)
			}
			return fresh
		})
	}
}

// describeOffer points at an opening, so that the light that asks for ok is understood.
func (t *Table) describeOffer(s *situation.Situation, o *opening) {
	if s.Code, s.Other = situation.Switch, o.Game; o.board == t.game.board && !o.onlyEmpty() {
		s.Cells, s.Pieces, s.Frozen = situation.Cells{}, nil, nil
	}
	guide := o.referee.Guide(nil)
	s.MayLand = append(s.MayLand, sensorsOf(o.mat, guide.MayLand)...)
	for _, piece := range guide.Pieces {
		s.Offered = append(s.Offered, o.mat.Sensor(piece.Cell))
	}
}

func (g *game) describeResult(s *situation.Situation) {
	g.describe(s, nil)
	s.Code, s.Start, s.Seats = situation.Result, engine.Public(g.Start), nil
	s.Cells, s.Frozen, s.Reason, s.Chores = situation.Cells{Unfelt: s.Unfelt}, nil, "", nil
	s.Landings, s.LandedAt = g.standing(g.told.landings), g.told.landedAt
	s.Position, s.Moves, s.Ending = g.told.position, g.told.moves, g.ending(g.Position(), g.Winner, g.Reason, g.since)
	g.describeTerms(s)
	s.Match, s.Ending.Points = g.Outcome(), g.Points
}

func (r *refereed) ending(last engine.Position, winner, reason string, at time.Duration) situation.Ending {
	e := situation.Ending{Winner: winner, Reason: reason, At: at}
	if h, ok := last.(engine.Highlighter); ok {
		e.Winning = r.standing(slices.DeleteFunc(h.Pieces(), func(p engine.Piece) bool { return !slices.Contains(h.Winning(), p.Spot) }))
	}
	if secret, ok := last.(engine.Secret); ok {
		_, field := secret.Reveal()
		e.Field = r.standing(field)
	}
	return e
}

// standing puts pieces on the first cells of their spots.
func (r *refereed) standing(pieces []engine.Piece) (on []placement.Standing) {
	for _, piece := range pieces {
		on = append(on, placement.Standing{Piece: piece, Sensor: r.mat.Sensor(r.mat.Game.Board.Spots[piece.Spot][0])})
	}
	return on
}

func sensorsOf(mat placement.Placement, cells []engine.Cell) (sensors []hw.Cell) {
	for _, c := range cells {
		sensors = append(sensors, mat.Sensor(c))
	}
	return sensors
}

// cellsOf lists the cells over those of some sensors that are under a mat.
func cellsOf(mat placement.Placement, sensors []hw.Cell) (cells []engine.Cell) {
	for _, sensor := range sensors {
		if c, on := mat.Cell(sensor); on {
			cells = append(cells, c)
		}
	}
	return cells
}
