package referee

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
)

// blunder is one piece, taken where no legal move takes it.
type blunder struct {
	*engine.Game
	position engine.Position
	spin     engine.Spin
	moves    []engine.Move
	piece    engine.Piece
	to       engine.Spot
}

// TestEveryReasonIsTrue makes wrong moves in positions from random games, and holds each
// reason to the rule as the manual words it. With -v it counts the reasons.
func TestEveryReasonIsTrue(t *testing.T) {
	for _, g := range games.All {
		t.Run(g.Name, func(t *testing.T) {
			t.Parallel()
			chance, given, alike := rand.New(rand.NewPCG(11, 1)), map[engine.Reason]int{}, 0
			var position engine.Position
			for made := 0; made < 10_000; {
				if position == nil || chance.IntN(300) == 0 {
					position = g.Starts[chance.IntN(len(g.Starts))]
				}
				b := blunder{Game: g, position: position}
				if g.Spins() {
					b.spin = engine.Spin{1 + chance.IntN(6), 1 + chance.IntN(6)}
				}
				if b.moves, position = position.Moves(b.spin), nil; len(b.moves) == 0 {
					continue
				}
				if position = b.moves[chance.IntN(len(b.moves))].After; !b.choose(chance) {
					continue
				}
				reason := b.judge()
				if reason == "" {
					if alike++; !b.looksLegal() {
						t.Fatalf("%v was let pass", b)
					}
					continue
				}
				if !b.breaks(reason) {
					t.Fatalf("%v is not %s", b, reason)
				}
				if reason != Disturbed || b.piece.Spot == engine.Off || b.to == engine.Off {
					given[reason]++
				} else if given["mistaken for a missing piece"]++; given["mistaken for a missing piece"] > 100 {
					t.Fatalf("more than 1 in 100 are put down to missing pieces, such as %v", b)
				}
				made++
			}
			if given[Unreachable] >= 1000 {
				t.Errorf("%d of 10,000 wrong moves get the general reason", given[Unreachable])
			}
			t.Logf("%.1f%% unreachable, and %d more that sensors take for legal plays: %v", float64(given[Unreachable])/100, alike, given)
		})
	}
}

func (b blunder) String() string {
	name := func(at engine.Spot) string {
		if at == engine.Off {
			return "off"
		}
		return b.cell(at).String()
	}
	return fmt.Sprintf("%s to %s in %v with %v", name(b.piece.Spot), name(b.to), b.position, b.spin)
}

func (b blunder) cell(at engine.Spot) engine.Cell { return b.Board.Spots[at][0] }

func (b blunder) on(at engine.Spot) []engine.Piece {
	return slices.DeleteFunc(b.position.Pieces(), func(p engine.Piece) bool { return p.Spot != at })
}

// choose picks a piece, mostly the mover's, and a free place, mostly near. It reports
// whether that is a wrong move whose lift and landing sensors can feel.
func (b *blunder) choose(chance *rand.Rand) bool {
	pieces := b.position.Pieces()
	b.piece, b.to = pieces[chance.IntN(len(pieces))], engine.Spot(chance.IntN(len(b.Board.Spots)))
	from := b.piece.Spot
	if b.piece.Side != b.position.Turn() && !b.Board.Shapes && chance.IntN(4) > 0 || isPass(b.moves) && !b.Spins() {
		return false
	}
	if from == engine.Off && !b.Board.Shapes || from != engine.Off && len(b.on(from)) > len(b.Board.Spots[from]) {
		return false
	}
	for near := chance.IntN(4) > 0 && from != engine.Off && !b.Spins(); near && b.distance(from, b.to) > 2; {
		b.to = engine.Spot(chance.IntN(len(b.Board.Spots)))
	}
	if b.Name == "backgammon" && chance.IntN(10) == 0 {
		b.to = engine.Off
	} else if b.to == from || len(b.on(b.to)) >= len(b.Board.Spots[b.to]) {
		return false
	}
	if i := slices.IndexFunc(b.on(from), func(p engine.Piece) bool { return p.Side == b.position.Turn() }); i >= 0 && !b.Board.Shapes {
		b.piece = b.on(from)[i] // on the bar, sensors cannot tell whose man it was
	}
	if from == engine.Off && b.piece.Shape != engine.Shape(b.position.Turn()) {
		return true
	}
	return !slices.ContainsFunc(b.moves, func(m engine.Move) bool {
		return !b.Spins() && m.Steps[0].From == from && (steps(m.Steps).passes(b.to) || steps(m.Steps).landing() == b.to)
	}) && !b.someStage(b.differsOnlyByIt)
}

func (b blunder) distance(from, to engine.Spot) int {
	a, c := b.cell(from), b.cell(to)
	return max(a.File-c.File, c.File-a.File, a.Rank-c.Rank, c.Rank-a.Rank)
}

func (b blunder) someStage(test func(engine.Position) bool) bool {
	spinner, ok := b.position.(engine.Spinner)
	return ok && slices.ContainsFunc(spinner.Stages(b.spin), func(s engine.Stage) bool { return test(s.Position) })
}

// differsOnlyByIt reports whether the mover's pieces stand in a position as the blunder leaves them.
func (b blunder) differsOnlyByIt(p engine.Position) bool {
	var counts [256]int
	for sign, position := range map[int]engine.Position{-1: b.position, 1: p} {
		for _, piece := range position.Pieces() {
			if piece.Side == b.position.Turn() {
				counts[piece.Spot] += sign
			}
		}
	}
	counts[b.piece.Spot]++
	counts[b.to]--
	counts[engine.Off] = 0
	return counts == [256]int{} && b.piece.Side == b.position.Turn()
}

// looksLegal reports whether the blunder leaves the picture of a legal play, with or
// without its chores done.
func (b blunder) looksLegal() bool {
	want := pictureOf(&b.Board, b.position)
	if b.piece.Spot != engine.Off {
		want[b.piece.Spot]--
	}
	if b.to != engine.Off {
		want[b.to]++
	}
	t := &turn{position: b.position, moves: b.moves}
	if b.Spins() {
		t.listStages(&b.Board, b.spin)
	}
	return slices.ContainsFunc(t.stages, func(st stage) bool {
		s := &surface{picture: want, spots: make([]spot, len(want))}
		_, rest := s.compare(nil, st.picture).split(st.chores)
		return len(rest) == 0
	})
}

// judge makes the blunder, and returns the reason of the mismatch if there is one.
func (b blunder) judge() engine.Reason {
	felt := map[engine.Cell]Feel{}
	for at, cells := range b.Board.Spots {
		for i, piece := range b.on(engine.Spot(at)) {
			felt[cells[i%len(cells)]] = Round + Feel(piece.Shape)
		}
	}
	r := New(0, b.Game, 400*time.Millisecond, func(c engine.Cell) Feel { return felt[c] })
	r.Open(&engine.History{Game: b.Game, Start: b.position}, Allowed{Spin: b.spin})
	if b.piece.Spot != engine.Off {
		r.Feel(time.Second, r.top(b.piece.Spot), Empty)
	}
	if b.to != engine.Off {
		r.Feel(1500*time.Millisecond, r.vacancy(b.to), Round+Feel(b.piece.Shape))
	}
	for now := 2 * time.Second; now < 13*time.Second; now += time.Second {
		if r.Tick(now).Kind != Nothing {
			break
		}
	}
	if !r.Status().Mismatch {
		return ""
	}
	return r.Status().Reason
}

// breaks reports whether a reason is true of the blunder.
func (b blunder) breaks(reason engine.Reason) bool {
	turn, from, text := b.position.Turn(), b.piece.Spot, b.position.String()
	all := func(test func(steps) bool) bool {
		return !slices.ContainsFunc(b.moves, func(m engine.Move) bool { return !test(m.Steps) })
	}
	switch reason {
	case Unreachable:
		return from != engine.Off && b.to != engine.Off && (b.piece.Side == turn || b.Board.Shapes)
	case Disturbed: // with stacks, a blunder can look like a legal play and a piece in the hand
		return from == engine.Off || b.to == engine.Off || b.Spins()
	case engine.OutOfTurn:
		return b.piece.Side != turn && !b.Board.Shapes
	case engine.Frozen:
		return from != engine.Off && strings.Contains(text, "last="+b.cell(from).String())
	case "wrong-shape":
		return from == engine.Off && b.piece.Shape != engine.Shape(turn)
	case "base-row":
		return from == engine.Off && b.cell(b.to).Rank != 4*int(turn)
	}
	if broken, known := b.breaksGeometry(reason); known {
		return broken && (b.piece.Side == turn || b.Board.Shapes)
	}
	if !slices.Contains([]string{"touche", "checkers", "military", "bunkerhill", "backgammon", "tousel"}, b.Name) {
		return true // a new game's own reasons are for its own tests
	}
	if b.piece.Side != turn {
		return false
	}
	if reason == "must-jump" {
		return all(func(s steps) bool {
			return slices.ContainsFunc(s, func(e engine.Step) bool { return e.To == engine.Off })
		})
	}
	switch b.Name {
	case "backgammon":
		return b.breaksBackgammon(reason)
	case "tousel":
		return b.breaksTousel(reason)
	}
	a, c := b.cell(from), b.cell(b.to)
	ahead, ownRank := c.Rank-a.Rank, func(c engine.Cell) int { return 1 + c.Rank }
	if b.Sides[turn].Seat == engine.North {
		ahead, ownRank = -ahead, func(c engine.Cell) int { return b.Board.Ranks - c.Rank }
	}
	ring := func(c engine.Cell) int { return max(c.File-3, 3-c.File, c.Rank-3, 3-c.Rank) }
	if strings.HasSuffix(text, "centre") {
		ahead = ring(a) - ring(c)
	} else if b.Name == "bunkerhill" && a.Rank == 4 && c.Rank == 4 && ring(c) > max(ring(a), 1) { // out along the arms
		ahead = -1
	}
	plain := b.piece.Mark == 0 && (b.Name != "bunkerhill" || turn == 0)
	recalled := func(at engine.Spot) bool { return b.on(at)[0].Mark == 'C' && ownRank(b.cell(at)) == 8 }
	switch reason {
	case "backward":
		return plain && ahead < 0
	case "sideways":
		return plain && ahead == 0
	case "captain-returns":
		return !recalled(from) && all(func(s steps) bool { return recalled(s.origin()) })
	case "general-waits":
		return b.piece.Mark == 'G' && text[len(text)-3+2*int(turn)] < '3'
	case "first-line":
		return plain && ownRank(c) > 8
	case "battlefield":
		return !plain && (ownRank(c) < 4 || ownRank(c) > 7)
	case "general-safe":
		return b.piece.Mark != 'G' && slices.ContainsFunc(b.position.Pieces(), func(p engine.Piece) bool {
			return p.Mark == 'G' && p.Side != turn && 2*b.cell(p.Spot).File == a.File+c.File && 2*b.cell(p.Spot).Rank == a.Rank+c.Rank
		})
	}
	return false
}

// breaksGeometry is breaks for the reasons that depend only on the way that the piece went.
func (b blunder) breaksGeometry(reason engine.Reason) (broken, known bool) {
	if b.piece.Spot == engine.Off || b.to == engine.Off {
		return false, false
	}
	a, c, steps := b.cell(b.piece.Spot), b.cell(b.to), b.distance(b.piece.Spot, b.to)
	files, ranks := c.File-a.File, c.Rank-a.Rank
	diagonal := files*files == ranks*ranks
	straight := diagonal || files*ranks == 0
	jumped := slices.DeleteFunc(b.position.Pieces(), func(p engine.Piece) bool {
		return p.Spot == engine.Off || steps != 2 || 2*b.cell(p.Spot).File != a.File+c.File || 2*b.cell(p.Spot).Rank != a.Rank+c.Rank
	})
	isSoldier := b.Name == "bunkerhill" && b.piece.Side == 0
	switch reason {
	case engine.TooFar:
		return steps > 2 || isSoldier && steps == 2, true
	case engine.NotDiagonal:
		return !diagonal, true
	case engine.OffTheLines: // in Bunker Hill every other point has no diagonals, and the corners are cut away
		offBoard := !slices.ContainsFunc(b.Board.Spots, func(s []engine.Cell) bool { return s[0] == engine.Cell{File: a.File + files/2, Rank: a.Rank + ranks/2} })
		return !straight || b.Name == "bunkerhill" && (diagonal && (a.File+a.Rank)%2 == 1 || offBoard), true
	case engine.NothingToJump:
		return straight && steps == 2 && len(jumped) == 0, true
	case engine.OverOwn:
		return len(jumped) == 1 && jumped[0].Side == b.piece.Side, true
	case "soldier-jumps":
		return isSoldier && len(jumped) == 1, true
	}
	return false, false
}

func (b blunder) breaksBackgammon(reason engine.Reason) bool {
	const bar = 25
	turn := b.position.Turn()
	point := func(at engine.Spot) int { // in the mover's numbers
		switch {
		case at == engine.Off:
			return 0
		case at == bar-1 || turn == 0:
			return int(at) + 1
		}
		return bar - 1 - int(at)
	}
	var own, foe [bar + 1]int
	for _, p := range b.position.Pieces() {
		if p.Side == turn {
			own[point(p.Spot)]++
		} else if point(p.Spot) != bar {
			foe[point(p.Spot)]++
		}
	}
	from, to := point(b.piece.Spot), point(b.to)
	sums := []int{b.spin[0], b.spin[1], b.spin[0] + b.spin[1]}
	if b.spin[0] == b.spin[1] {
		sums = append(sums, 3*b.spin[0], 4*b.spin[0])
	}
	fits := slices.Contains(sums, from-to)
	closed := func(sum int) bool { return from-sum >= to && foe[from-sum] > 1 }
	switch reason {
	case "backward":
		return to > from
	case "bar-first":
		return own[bar] > 0 && (from != bar || own[bar] > 1 && fits)
	case "point-blocked":
		return foe[to] > 1 || fits && slices.ContainsFunc(sums, closed) || to == 0 && closed(b.spin[0]) && closed(b.spin[1])
	case "not-all-home":
		return to == 0 && slices.Max(own[7:]) > 0
	case "wrong-distance":
		return !fits || to == 0 && slices.ContainsFunc(sums, closed)
	case "play-both":
		return fits || to == 0 && from < slices.Max(sums)
	}
	return false
}

func (b blunder) breaksTousel(reason engine.Reason) bool {
	inside := func(c engine.Cell) bool { return min(c.File, c.Rank) > 0 && max(c.File, c.Rank) < 9 }
	isBox := func(c engine.Cell) bool { return min(c.File, c.Rank) >= 4 && max(c.File, c.Rank) <= 5 }
	turn, a, c := b.position.Turn(), b.cell(b.piece.Spot), b.cell(b.to)
	relieved := slices.ContainsFunc(b.position.Pieces(), func(p engine.Piece) bool { return p.Side == turn && p.Mark == 0 && inside(b.cell(p.Spot)) })

	// With the others off the board, the engine says whether the arrows alone would do.
	alone := b
	fields := strings.Fields(b.position.String())
	fields = slices.DeleteFunc(fields, func(f string) bool {
		return !strings.HasPrefix(f, "turn=") && !strings.HasPrefix(f, b.Sides[turn].Name)
	})
	opposite := [...]string{"north=e10,Pf6,f10", "east=Pf5,j5,j6", "south=e1,Pe5,f1", "west=a5,a6,Pe6"}[turn]
	reached := false
	if p, err := b.Parse(strings.Join(append(fields, opposite), " ")); err == nil {
		alone.position = p
		reached = alone.someStage(alone.differsOnlyByIt)
	}
	switch steps := b.distance(b.piece.Spot, b.to); reason {
	case "post-guard-waits":
		return b.piece.Mark == 'P' && inside(a) && !relieved
	case "sentry-box":
		straight := (c.File-a.File)%steps == 0 && (c.Rank-a.Rank)%steps == 0
		for i := 1; straight && i < steps; i++ {
			if isBox(engine.Cell{File: a.File + i*(c.File-a.File)/steps, Rank: a.Rank + i*(c.Rank-a.Rank)/steps}) {
				return true
			}
		}
		return isBox(c) && c != [...]engine.Cell{{File: 4, Rank: 4}, {File: 4, Rank: 5}, {File: 5, Rank: 5}, {File: 5, Rank: 4}}[turn]
	case "fellow-inside":
		return relieved && !inside(a) && inside(c)
	case "wrong-distance":
		return !reached
	case "square-full":
		return slices.ContainsFunc(b.position.Pieces(), func(p engine.Piece) bool { return len(b.on(p.Spot)) > 1 })
	case "play-both":
		return steps <= max(b.spin[0], b.spin[1])
	}
	return false
}
