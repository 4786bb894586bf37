package stored

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"parlour/engine"
	"parlour/engine/games"
)

const (
	checkers   = "start\tcheckers\tB:W21,22:B11,12\t2026-03-14T19:30:00Z"
	opening    = "move\t11-15\tW:W21,22:B12,15"
	backgammon = "start\tbackgammon\twhite:4HPwATDgc/ABMA\t2026-03-14T19:30:00Z"
)

func TestRecordsThatMakeNoSenseAreRefused(t *testing.T) {
	for want, records := range map[string][]string{
		"comes first":     {opening},
		"one start":       {checkers, checkers},
		"needs 2 fields":  {checkers, "move\t11-15"},
		"been taken back": {checkers, opening, "returning"},
		"no move to take": {checkers, "back"},
		"no spin is due":  {checkers, "spin\t3-1"},
		"already settled": {checkers, "lead\t3-1"},
		"not a side":      {checkers, "end\tred\twhy"},
		"not a level":     {checkers, "computer\t4\twhite"},
		"not a cell":      {checkers, "unseen\tb1"},
		"follows the end": {checkers, "end\tnone\tgiven up", opening},
		"before its spin": {backgammon, "leads\twhite", "move\t8/5 6/5\tblack:sGfwATDgc/ABMA"},
	} {
		if _, good, err := Load(records); err == nil || !strings.Contains(err.Error(), want) || good != len(records)-1 {
			t.Errorf("%q: %d good, and %v", records, good, err)
		}
	}
}

func TestWhatAnotherReleaseWroteIsNotDamage(t *testing.T) {
	const unknown, outdated = "cube\t2\twhite", "move\t22-15\tB:W15,21:B12"
	g, good, err := Load([]string{checkers, unknown, opening, outdated, "move\t12-16\tW:W15,21:B16", "end\twhite\tresigned", unknown})
	if err != nil || good != 7 || len(g.Moves) != 3 || g.Notate(1) != "22-15" || g.Notate(2) != "12-16" || g.Winner != "white" {
		t.Fatalf("%d good, %v: %+v", good, err, g)
	}
	g, _, _ = Load([]string{checkers, opening})
	if g.Apply(unknown) == nil || g.Apply(outdated) == nil || len(g.Moves) != 1 {
		t.Error("this release may write neither")
	}
	if g, _, _ = Load([]string{checkers, opening, outdated, "back", "move\t21-17\tB:W17,22:B12,15"}); g.Notate(1) != "21-17" {
		t.Error("a move that was taken back is still written:", g.Notate(1))
	}
}

func TestSkimAgreesWithLoad(t *testing.T) {
	records := []string{checkers, "computer\t2\twhite", opening, "cube\t2", "end\twhite\tresigned", "back", opening, "computer\t0", "end\tdraw\tagreed", opening}
	for n := range records {
		g, _, _ := Load(records[:n+1])
		if got, ok := Skim(records[:n+1]); !ok || got != g.Outline() {
			t.Errorf("after %q: %+v, want %+v", records[n], got, g.Outline())
		}
	}
	for _, records := range [][]string{nil, {opening}, {"start\tcheckers"}, {"start\tchess\t\t2026-03-14T19:30:00Z"}, {"start\tcheckers\t\tsoon"}} {
		if o, ok := Skim(records); ok {
			t.Errorf("%q is outlined as %+v", records, o)
		}
	}
}

func TestNoErrorQuotesAControlCharacter(t *testing.T) {
	const controls = "\x1b\u009b\u202e"
	const bad = controls + "\xff"
	for _, g := range games.All {
		start := StartRecord(g, g.Starts[0], time.Time{}, false)
		fields := strings.Split(start, "\t")
		tries := [][]string{{start, "move\t" + bad + "\t" + bad}}
		for kind := range kinds {
			tries = append(tries, []string{start, join(kind, bad, bad, bad)})
		}
		for _, field := range fields {
			tries = append(tries, []string{strings.Replace(start, field, field+bad, 1)})
		}
		for _, records := range tries {
			if _, _, err := Load(records); err != nil && (!utf8.ValidString(err.Error()) || strings.ContainsAny(err.Error(), controls)) {
				t.Errorf("%q", err)
			}
		}
	}
}

func TestATakeBackKeepsTheSpins(t *testing.T) {
	m, _, err := Load([]string{backgammon, "leads\twhite", "spin\t3-1", "move\t6/5 8/5\tblack:sGfwATDgc/ABMA", "spin\t6-6", "back"})
	if err != nil || len(m.Moves) != 0 || m.Spin(0) != (engine.Spin{3, 1}) || m.Spin(1) != (engine.Spin{6, 6}) {
		t.Fatalf("%+v, %v", m, err)
	}
	if m.Apply("spin\t5-5") == nil {
		t.Error("a second spin was taken")
	}
}

func TestThoseWhoTieForTheLeadSpinAgain(t *testing.T) {
	g, _ := games.Find("tousel")
	start, err := g.Parse("turn=south south=e1,Pe5,f1 west=a5,a6,Pe6 north=e10,Pf6,f10")
	if err != nil {
		t.Fatal(err)
	}
	m, _, _ := Load([]string{StartRecord(g, start, time.Time{}, false)})
	var order []string
	for _, spin := range []engine.Spin{{6, 3}, {1, 1}, {4, 5}, {2, 2}, {2, 3}} {
		side, _ := m.Leader()
		order = append(order, g.Sides[side].Name)
		if err := m.Apply(LeadRecord(spin)); err != nil {
			t.Fatal(err)
		}
	}
	if side, settled := m.Leader(); strings.Join(order, " ") != "south west north south north" || !settled || g.Sides[side].Name != "north" {
		t.Errorf("%v spun, and the lead is %v, %v", order, side, settled)
	}
}

// FuzzLoad checks that the good part of any records is a game by itself.
func FuzzLoad(f *testing.F) {
	f.Add(strings.Join([]string{checkers + "\tturned", "computer\t2\twhite", opening, "unseen\ta1", "end\tnone\tgiven up", "back"}, "\n"))
	f.Add(strings.Join([]string{backgammon, "lead\t1-2", "lead\t3-4", "leads\tblack", "spin\t3-1", "move\t8/5 6/5\twhite:sGfwATDgc/ABMA"}, "\n"))
	f.Add(strings.Join([]string{checkers, "rules\tclock=2m/12s\tstrict", "player\twhite\tZoë", "clock\t1200\t1187\t120", "chosen" + opening[len("move"):],
		opening, "back", "returning", "returned", "park", "resume"}, "\n"))
	f.Add(strings.Join([]string{backgammon, "rules\tmatch=7", "match\t3\t7\t2\t4\t1\t0", "leads\twhite", "double", "take", "spin\t3-1",
		"move\t8/5 6/5\tblack:sGfwATDgc/ABMA", "end\twhite\tresigned\t4", "left"}, "\n"))
	f.Add(strings.Join([]string{backgammon, "match\t5\t7\t6\t4\t1\t0\tcrawford", "leads\tblack", "double"}, "\n"))
	f.Fuzz(func(t *testing.T, text string) {
		records := strings.Split(text, "\n")
		m, good, _ := Load(records)
		if m == nil {
			return
		}
		if again, _, err := Load(records[:good]); err != nil || again.Position() != m.Position() {
			t.Fatal("the good part does not load alike:", err)
		}
		if !m.Led {
			m.Leader()
		}
		if o, ok := Skim(records[:good]); !ok || o.Moves != len(m.Moves) || o.Winner != m.Winner {
			t.Errorf("it is skimmed as %+v, and loaded as %+v", o, m.Outline())
		}
		if match := m.Outcome(); m.MatchAtStart.Length > 0 && (match.Cube < 1 || min(match.Score[0], match.Score[1]) < 0) {
			t.Errorf("the match comes to %+v", match)
		}
		m.Question(len(m.Moves), 1, 0)
	})
}

func TestAnEndingIsStoredAsACodeAndOldPhrasesStillRead(t *testing.T) {
	bunkerHill, _ := games.Find("bunkerhill")
	start := StartRecord(bunkerHill, bunkerHill.Starts[0], time.Time{}, false)
	for phrase, code := range map[string]string{
		"the Fortress is held":     "the-fortress-is-held",
		"soldiers ran out of time": "ran-out-of-time:soldiers",
		"soldiers resigned":        "resigned:soldiers",
		"another game was set up":  "another-game-was-set-up",
		"no progress":              "no-progress",
		"agreed":                   "agreed",
		"Edited by Hand":           "Edited by Hand",
	} {
		for _, field := range []string{phrase, code} {
			g, _, err := Load([]string{start, "end\tofficers\t" + field})
			if err != nil || g.Reason() != phrase || g.Ending.field() != code {
				t.Errorf("%q reads as %+v, %v", field, g.Ending, err)
			}
		}
	}
}
