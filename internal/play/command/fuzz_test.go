package command

import (
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode"

	"parlour/engine/games"
	"parlour/internal/play/houserules"
	"parlour/internal/play/stored"
)

// checkCommand wants a command to come back the same from its line in a trace.
func checkCommand(t *testing.T, c Command, err error) {
	if err != nil {
		if strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("%q is not safe to print", err)
		}
		return
	}
	line := c.String()
	if again, err := Parse(line); err != nil || !reflect.DeepEqual(again, c) || strings.ContainsAny(line, "#\r\n") {
		t.Errorf("%q is read as %q, %v", line, again, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"spin", " Resign  WHITE 2", "learn Touché", "double", "start checkers B:W21:BK2", "propose game=tousel&level=2&north=Zo%C3%AB"} {
		f.Add(text)
	}
	for _, text := range []string{"far 23-19", "FAR Take-Back side=White revision=7", "far 8/5  6/5", "far away", "host k7 away",
		`host k7 {"game":"checkers","names":{"white":"No. #1\u00a0 \u0020!"},"moves":[{"move":"11-15"}]}`} {
		f.Add(text)
	}
	for _, g := range games.All {
		f.Add(Command{Verb: Start, Game: g, Position: g.Starts[0]}.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse(text)
		checkCommand(t, c, err)
	})
}

// FuzzChoices wants what a phone sends to be a game that can be stored and played.
func FuzzChoices(f *testing.F) {
	f.Add("game=backgammon&match=5&white=Ann&black=Bo", "XGID=aa--BBBB----dE---d-e----B-:1:-1:-1:43:2:4:0:7:10")
	f.Add("game=backgammon&level=3&clock=2m/12s", "2M3gCSCMz+ANAA:8AngADAAMAAE")
	f.Add("game=checkers&clock=5%2B3&strict=on", `[FEN "W:W21,K30:B1-2"]`)
	f.Add("game=military&lesson=1", "")
	f.Add("game=tousel&seats=south,west,north&far=north&far=west&invitation=k7", "")
	f.Add("game=touche&far=1", "")
	f.Add("join=k7", "")
	for _, g := range games.All {
		f.Add("game="+g.Name, g.Starts[0].String())
	}
	f.Fuzz(func(t *testing.T, query, position string) {
		form, _ := url.ParseQuery(query)
		form.Set("position", position)
		c, err := ParseChoices(form)
		if checkCommand(t, Command{Verb: Propose, Choices: c}, err); err != nil {
			return
		}
		if c.Level < 0 || c.Level > stored.MaxLevel || c.Rules.Match > houserules.MaxMatch {
			t.Errorf("%+v is beyond the limits", c)
		}
		if c.Position == nil {
			return
		}
		records := []string{stored.StartRecord(c.Game, c.Position, time.Time{}, false), stored.RulesRecord(c.Rules)}
		if c.Match.Length > 0 {
			records = append(records, stored.MatchRecord(1, c.Match))
		}
		if g, _, err := stored.Load(records); err != nil || g.Rules != c.Rules || g.MatchAtStart != c.Match {
			t.Errorf("%q is loaded as %+v, %v", records, g, err)
		}
	})
}

func TestFarChoicesThatMakeNoSenseAreRefused(t *testing.T) {
	for query, cure := range map[string]string{
		"game=checkers&far=1&level=2":            "choose one",
		"game=checkers&far=white":                "write far=1",
		"game=tousel&far=north":                  "choose the seats too",
		"game=tousel&seats=south,west&far=north": "choose that seat too",
		"game=touche&far=1&invitation=a%09b":     "letters and digits",
	} {
		form, _ := url.ParseQuery(query)
		if _, err := ParseChoices(form); err == nil || !strings.Contains(err.Error(), cure) {
			t.Errorf("%s: %v", query, err)
		}
	}
}
