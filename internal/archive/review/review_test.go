package review

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"parlour/engine"
	"parlour/internal/archive/review/reviewtest"
	"parlour/internal/play/stored"
)

func reviewOf(t testing.TB, g *reviewtest.Game) Review {
	t.Helper()
	r, err := Of(t.Context(), &g.Game, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAPlantedBlunderIsFound(t *testing.T) {
	for _, c := range []struct {
		game, why, start, moves string // the last move is the blunder
		better                  string // if only one move will do
	}{
		{"touche", "clears a cell where White is known to win", "turn=red round=a1,b1,c1 square=d1 last=c1 field=11110/00011/00011/00101/01001", "d1-d2", ""},
		{"checkers", "gives a man away", "", "11-15, 21-17, 15-18", ""},
		{"military", "walks the General into the other", "turn=red red=b3,d3,Gl5 blue=c8,e8,Gj7 reserves=0,0 crossed=3,3", "b3-a4, c8-b7, l5-k6", ""},
		{"bunkerhill", "is huffed", "", "d4-d5, c7-d6, b4-c5, e7-e6^d6", ""},
		{"backgammon", "breaks a point and leaves four blots", "", "3-1: 8/5 6/5, 6-1: 8/2 6/5", "13/7 8/7"},
		{"tousel", "passes over a win", "turn=south south=Pa1,d4,j4 north=Pa10,f6,j2", "5-1: d4-d9 d9-c9", "Pa1-f1 d4-e5"},
	} {
		t.Run(c.game, func(t *testing.T) {
			g := reviewtest.Start(t, c.game, c.start).Play(strings.Split(c.moves, ", ")...)
			planted := len(g.Moves) - 1
			r := reviewOf(t, g.PlayOn(3, 3).End())
			if len(r.Worst) == 0 || r.Worst[0].Index != planted {
				t.Fatalf("move %d %s, but the worst are %+v", planted+1, c.why, r.Worst)
			}
			if better := g.At(planted).Notate(r.Worst[0].Better); c.better != "" && better != c.better {
				t.Errorf("the better move is %s, want %s", better, c.better)
			}
			if line := r.Lines[slices.IndexFunc(r.Lines, func(l Line) bool { return l.Side == g.At(planted).Turn() })]; len(line.Prospects) != len(g.Moves)+1 || line.Prospects[planted+1] >= line.Prospects[planted] {
				t.Errorf("the graph does not fall at move %d: %v", planted+1, line.Prospects)
			}
		})
	}
}

// In one field a pawn on d1 would have won, and in the other not. Nobody had seen d1.
func TestToucheIsJudgedByWhatWasSeen(t *testing.T) {
	var verdicts []Review
	for _, firstRank := range []string{"11110", "11100"} {
		start := "turn=white round=a1,b1,c1 square=e5 last=e5 field=" + firstRank + "/00011/00011/00101/01001"
		r := reviewOf(t, reviewtest.Start(t, "touche", start).Play("a1-a2", "@a5").End())
		for i := range r.Worst {
			r.Worst[i].Better.After = nil // it holds the field
		}
		verdicts = append(verdicts, r)
	}
	if !reflect.DeepEqual(verdicts[0], verdicts[1]) {
		t.Errorf("a hidden cell changes the review:\n%+v\n%+v", verdicts[0], verdicts[1])
	}
	if chance := verdicts[0].Lines[0].Prospects[0]; chance < 500 || chance > 950 {
		t.Errorf("a gamble on d1 is rated %d", chance)
	}
}

func TestEachOfFourSeatsHasALine(t *testing.T) {
	starts := reviewtest.Start(t, "tousel", "").Game.Game.Starts
	four := starts[slices.IndexFunc(starts, func(p engine.Position) bool { return len(p.(engine.Spinner).Seated()) == 4 })]
	r := reviewOf(t, reviewtest.Start(t, "tousel", four.String()).PlayOn(40, 1).End())
	if len(r.Lines) != 4 || len(r.Lines[3].Prospects) != 41 || len(r.Worst) != maxWorst {
		t.Fatalf("the review is %+v", r)
	}
	if !slices.IsSortedFunc(r.Worst, func(a, b Mistake) int { return b.loss() - a.loss() }) {
		t.Errorf("the worst move is not first: %+v", r.Worst)
	}
}

func TestAMoveThatTheRulesNowRefuseGetsNoBlame(t *testing.T) {
	g, _, err := stored.Load([]string{"start\tcheckers\tB:W30:B1\t2026-03-01T19:30:00Z", "move\t1-10\tW:W30:B10", "end\tdraw\tagreed"})
	if err != nil {
		t.Fatal(err)
	}
	if r, err := Of(t.Context(), g, func(int) {}); err != nil || len(r.Worst) > 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestUnfinishedGamesAreRefused(t *testing.T) {
	for _, g := range []*reviewtest.Game{
		reviewtest.Start(t, "checkers", "").Play("11-15"),
		reviewtest.Start(t, "checkers", "").Play("11-15").Add(stored.UnfinishedRecord("given up")),
	} {
		if _, err := Of(t.Context(), &g.Game, nil); !errors.Is(err, ErrUnfinished) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAReviewStopsWhenCancelled(t *testing.T) {
	g := reviewtest.Start(t, "checkers", "").PlayOn(10, 1).End()
	ctx, cancel := context.WithCancel(t.Context())
	var reached int
	_, err := Of(ctx, &g.Game, func(done int) {
		reached = done
		cancel()
	})
	if !errors.Is(err, context.Canceled) || reached != 1 {
		t.Errorf("got %v after %d moves", err, reached)
	}
}
