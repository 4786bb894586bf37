package words

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
)

func find(t *testing.T, name string) *engine.Game {
	g, err := games.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestMovesInWords(t *testing.T) {
	for _, c := range []struct {
		game, position string
		spin           engine.Spin
		move, want     string
	}{
		{"touche", "turn=white round=c1,c3 square= last=", engine.Spin{}, "@c2-c4", "a round pawn from the reserve to c4, by way of c2"},
		{"checkers", "B:W10,18,27:B7", engine.Spin{}, "7x14x23x32", "a man from 7 to 32, capturing on 10, 18 and 27, and he becomes a king"},
		{"military", "turn=red red=h1 blue=e10 reserves=1,0 crossed=0,0", engine.Spin{}, "h1-i2", "a Private from h1 to i2, with a Reserve on h1"},
		{"bunkerhill", "turn=officers soldiers=a3,a4,b3,b4,c1,c2,c3,d1,d2,f5 officers=e5 fortress=north", engine.Spin{}, "e5-e4^e4",
			"an Officer from e5 to e4, and the Officer on e4 is huffed"},
		{"backgammon", "black:4HPwATDgc/ABMA", engine.Spin{3, 1}, "8/5 6/5", "a man from 8 to 5, then a man from 6 to 5"},
		{"tousel", "turn=south south=e1,e5,Pe5 north=e10,Pf6,f10", engine.Spin{4, 1}, "Pe5-a1 e1-f1",
			"the Post Guard from South’s Sentry Box to South’s Pass, then a Relief Guard from South’s Barracks 1 to South’s Barracks 2"},
		{"tousel", "turn=south south=e1,Pe5,f1 north=h1,Pf6,f10", engine.Spin{2, 1}, "f1xh1 h1-i1",
			"a Relief Guard from South’s Barracks 2 to i1, by way of h1, sending a Relief Guard back to North’s Barracks 1"},
	} {
		g := find(t, c.game)
		p, err := g.Parse(c.position)
		if err != nil {
			t.Fatal(err)
		}
		moves := p.Moves(c.spin)
		i := slices.IndexFunc(moves, func(m engine.Move) bool { return p.Notate(m) == c.move })
		if i < 0 {
			t.Errorf("%s is no move", c.move)
		} else if got := Open(Default).In(g).Move(situation.PlayOf(p, c.spin, moves[i])); got != c.want {
			t.Errorf("%s is %q", c.move, got)
		}
	}
}

func TestAVoiceReadsThePrintedMat(t *testing.T) {
	g := find(t, "checkers")
	start := g.Starts[0]
	moves := start.Moves(engine.Spin{})
	i := slices.IndexFunc(moves, func(m engine.Move) bool { return start.Notate(m) == "11-15" })
	s := &situation.Situation{Mat: placement.Placement{Game: g, Turned: true}, Moves: []situation.Play{situation.PlayOf(start, engine.Spin{}, moves[i])}}
	for drawn, want := range map[bool]string{true: "from 11 to 15", false: "from 22 to 18"} {
		if got := Open(Default).Lines(s, drawn)[0].Text; !strings.Contains(got, want) {
			t.Errorf("drawn %v: %s", drawn, got)
		}
	}
}

func TestEveryGameHasItsWords(t *testing.T) {
	reason := regexp.MustCompile(`(?m)^\t+return "([a-z-]+)"$`)
	for _, g := range games.All {
		game := Open(Default).In(g)
		if own := parse([]byte(g.Words)); len(own) != 1 || own[g.Name] == nil {
			t.Errorf("the words of %s should be one table, [%[1]s]", g.Name)
		}
		for _, example := range g.Lesson.Moves {
			if game.Topic(example.Topic) == "" {
				t.Errorf("%s has no lesson-%s", g.Name, example.Topic)
			}
		}
		if _, won := g.Lesson.Before(len(g.Lesson.Moves)).Result(); !won {
			t.Errorf("the lesson of %s does not end the game", g.Name)
		}
		rules := game.Rules()
		if !slices.ContainsFunc(rules, func(p Passage) bool { return p.Example > 0 }) || slices.ContainsFunc(rules, func(p Passage) bool { return strings.HasPrefix(p.Text, "[") }) {
			t.Errorf("the rules of %s lack a picture", g.Name)
		}
		source, err := os.ReadFile(filepath.Join("../../../engine", g.Name, "teach.go"))
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range reason.FindAllStringSubmatch(string(source), -1) {
			if game.text(found[1]) == "" {
				t.Errorf("%s has no sentence for %s", g.Name, found[1])
			}
		}
	}
}

// TestLanguages holds each translation to the codes and the names in braces of the default.
func TestLanguages(t *testing.T) {
	name := regexp.MustCompile(`{\w+}`)
	for _, code := range Codes() {
		for section, texts := range Open(code).sections {
			g, _ := games.Find(section)
			for key, text := range texts {
				english := Open(Default).find(g, key) + "{game}{side}{whose}{piece}"
				if g == nil && section != "table" || Open(Default).find(g, key) == "" {
					t.Errorf("%s: there is no %s in [%s]", code, key, section)
				}
				for _, used := range name.FindAllString(text, -1) {
					if !strings.Contains(english, used) {
						t.Errorf("%s: %s has no %s", code, key, used)
					}
				}
			}
		}
	}
}

func TestAnotherLanguageFallsBack(t *testing.T) {
	german := &Language{sections: map[string]map[string]string{"table": {"to-move": "{side} ist am Zug.", "side-black": "Schwarz"}}}
	s := &situation.Situation{Code: situation.Move, Mat: placement.Placement{Game: find(t, "checkers")}, Level: 2}
	if prompt, news := Page(german.Lines(s, true)); prompt != "Schwarz ist am Zug." || !strings.Contains(news, "level 2") {
		t.Errorf("got %q and %q", prompt, news)
	}
}

// TestATranslationIsTheFilesJoined follows the recipe at the top of en.toml.
func TestATranslationIsTheFilesJoined(t *testing.T) {
	text, _ := files.ReadFile("languages/en.toml")
	for _, g := range games.All {
		text = append(text, g.Words...)
	}
	german := &Language{Code: "de", sections: parse([]byte(strings.Replace(string(text), `"a king"`, `"eine Dame"`, 1)))}
	if got := german.Text(find(t, "checkers"), "piece-K"); got != "eine Dame" || len(german.sections) != len(games.All)+1 {
		t.Errorf("got %q, from %d sections", got, len(german.sections))
	}
}

func TestTheNarrator(t *testing.T) {
	mat := placement.Placement{Game: find(t, "checkers")}
	move := &situation.Situation{Code: situation.Move, Mat: mat}
	wrong := &situation.Situation{Code: situation.WrongPiece, Mat: mat, Reason: "must-jump"}
	var n Narrator
	var now time.Duration
	for i, step := range []struct {
		*situation.Situation
		lasts      time.Duration
		said, held string
	}{
		{move, time.Second, "", ""}, // nobody hesitates yet
		{wrong, 100 * time.Millisecond, "", ""},
		{move, 5 * time.Second, "to-move", "to-move"},
		{wrong, time.Second, "must-jump", "must-jump"},
		{move, 5 * time.Second, "", ""}, // once in a turn
		{wrong, time.Second, "must-jump", "must-jump"},
	} {
		n.Follow(now, step.Situation)
		now += step.lasts
		said, held := "", ""
		for line, due := n.Due(now); due; line, due = n.Due(now) {
			said += line.Code
		}
		for _, u := range n.Current() {
			held += u.Code
		}
		if said != step.said || held != step.held {
			t.Errorf("step %d: said %q, and %q holds", i, said, held)
		}
	}
}
