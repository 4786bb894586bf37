package games_test

import (
	"strings"
	"testing"

	"parlour/engine"
	"parlour/engine/games"
)

var untidy = []struct{ game, text, want string }{
	{"touche", "\ufeff LAST = B5\tRound=C3, a1,  square=b5 turn=White\r\n", "turn=white round=a1,c3 square=b5 last=b5 field=00001/00010/00011/00101/01001"},
	{"checkers", " b : bk2, 1 : w k30,21-22.\n", "B:W21,22,K30:B1,K2"},
	{"checkers", "[Event \"Problem 7\"]\r\n[FEN \"W:W21,K30:B1-2:H0:F7\"]\r\n1. 21-17", "W:W21,K30:B1,2"},
	{"checkers", "[fen “B:W21:BK2.”]", "B:W21:BK2"},
	{"checkers", "\"B:W21:B:H12:F1\"", "B:W21:B"},
	{"backgammon", "4HPwATDgc/ABMA", "white:4HPwATDgc/ABMA"},
	{"backgammon", "4HPwATDgc/ABMA:cAkAAAAAAAAA", "white:4HPwATDgc/ABMA"},
	{"backgammon", "XGID=-b----E-C---eE---c-e----B-:0:0:-1:52:0:0:3:0:10", "black:4HPwATDgc/ABMA"},
	{"military", "crossed=0, 1 reserves=3 ,2 BLUE=C8,ga6 red=gl5,CD5,c2 turn=red", "turn=red red=c2,Cd5,Gl5 blue=Ga6,c8 reserves=3,2 crossed=0,1"},
	{"bunkerhill", "Fortress=Center officers=e7 c7 soldiers=a4,a3 turn=officers", "turn=officers soldiers=a3,a4 officers=c7,e7 fortress=centre"},
	{"backgammon", " Black : 4HPwATDgc/ABMA==\r\n", "black:4HPwATDgc/ABMA"},
	{"tousel", "north=f10,pf6,e10 south=Pe1,E1,e5 turn=north", "turn=north south=e1,Pe1,e5 north=e10,Pf6,f10"},
}

func TestParseIsTolerant(t *testing.T) {
	for _, c := range untidy {
		if _, p := mustParse(t, c.game, c.text); p.String() != c.want {
			t.Errorf("%q reads as %v, want %s", c.text, p, c.want)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	const counts, north = " reserves=0,0 crossed=0,0", " north=e10,Pf6,f10"
	for _, c := range []struct{ game, text, want string }{
		{"touche", "", "write turn=…"},
		{"touche", strings.Repeat(" ", 2000), "the limit is 1024"},
		{"touche", "turn=white round= square=", "last= is missing"},
		{"touche", "turn=white turn=red round= square= last=", "given twice"},
		{"touche", "turn=white round= square= last= colour=red", "no colour="},
		{"touche", "turn=blue round= square= last=", "white or red"},
		{"touche", "turn=red round=a6 square= last=", `"a6" is not on`},
		{"touche", "turn=red round=a1 square=a1 last=", "two pieces stand on a1"},
		{"touche", "turn=red round=a1,a2,a3,a4,a5,b1,b2 square= last=", "at most 6"},
		{"touche", "turn=red round=a1 square= last=b2", "empty cell"},
		{"touche", "turn=red round= square= last= field=0101", "not a field"},
		{"touche", "turn=red round=a1,b1,c1,d1 square=a2,b2,c2,d2 last= field=11111/11111/11111/11111/11111", "both colours"},
		{"checkers", "B:W21", "not a PDN FEN"},
		{"checkers", `[FEN "W:W31-50:B1-20:H0:F1"]`, "from 1 to 32"},
		{"checkers", "B:W33:B1", "from 1 to 32"},
		{"checkers", "B:W9:B9", "two pieces stand on 9"},
		{"checkers", "B:W2:B9", "write K2"},
		{"checkers", "B:W32:B1-13", "at most 12"},
		{"checkers", "B:W:B", "empty"},
		{"military", "turn=red red=a1 blue=c8" + counts, `"a1" is not on`},
		{"military", "turn=red red=e8 blue=c8" + counts, "Private cannot stand on e8"},
		{"military", "turn=red red=Cd1 blue=c8" + counts, "Captain cannot stand on d1"},
		{"military", "turn=red red=Ga4,Gc4 blue=c8" + counts, "2 Generals"},
		{"military", "turn=red red=d1 blue=c8 reserves=4,0 crossed=0,0", "from 0 to 3"},
		{"bunkerhill", "turn=soldiers soldiers=a3 officers=c7,d7,e7 fortress=north", "at most 2"},
		{"bunkerhill", "turn=soldiers soldiers=a3 officers=c7 fortress=south", "north or centre"},
		{"backgammon", "4HPwATDgc/ABM", "a position ID of 14 characters"},
		{"backgammon", "red:4HPwATDgc/ABMA", "white or black"},
		{"backgammon", "white://///////////w", "more than 15"},
		{"backgammon", "white:AQAAAAAAAgAAAA", "both sides have men"},
		{"backgammon", "white:AQAACAAAAAAAgA", "beyond the bar"},
		{"tousel", "turn=north" + north, "fewer than two"},
		{"tousel", "turn=west south=e1,Pe5,f1" + north, "seat is empty"},
		{"tousel", "turn=south south=e1,e5,f1" + north, "one Post Guard"},
		{"tousel", "turn=south south=e1,Pe1,e1" + north, "e1 is crowded"},
		{"tousel", "turn=south south=e10,Pe5,e1" + north, "e10 is crowded"},
		{"tousel", "turn=south south=e6,Pe5,e1" + north, "another seat's Sentry Box"},
		{"tousel", "turn=south south=b2,Pe5,c3" + north, "both of south's"},
	} {
		g, _ := games.Find(c.game)
		if _, err := g.Parse(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %.80q: got %v, want an error with %q", c.game, c.text, err, c.want)
		}
	}
}

// FuzzParse holds whatever any game's parser accepts to the contracts, and plays on from it.
func FuzzParse(f *testing.F) {
	for _, c := range untidy {
		f.Add(c.text, uint8(7))
	}
	for _, g := range games.All {
		f.Add(g.Starts[0].String(), uint8(20))
	}
	f.Fuzz(func(t *testing.T, text string, luck uint8) {
		for _, g := range games.All {
			p, err := g.Parse(text)
			if err != nil {
				continue
			}
			var spin engine.Spin
			if g.Spins() {
				spin = engine.Spin{1 + int(luck%6), 1 + int(luck/6%6)}
			}
			checkPosition(t, g, p, spin)
			if _, over := p.Result(); !over {
				m := choose(t, g, engine.Question{Position: engine.Public(p), Spin: spin, Level: 1 + int(luck%2)})
				checkPosition(t, g, withSteps(t, p, spin, m).After, spin)
			}
		}
	})
}
