package backgammon

import (
	"regexp"
	"strings"
	"testing"

	"parlour/engine"
)

// GNU Backgammon gave each pair of IDs when it was given the XGID.
func TestParseProblem(t *testing.T) {
	for _, c := range []struct {
		xg, gnu, want string
		match         engine.Match
		spin          engine.Spin
	}{
		{"-b----E-C---eE---c-e----B-:0:0:1:00:0:0:3:0:10", "4HPwATDgc/ABMA:cAkAAAAAAAAA", "white:4HPwATDgc/ABMA", engine.Match{}, engine.Spin{}},
		{"aa--BBBB----dE---d-e----B-:1:-1:-1:43:2:4:0:7:10", "2DbwATDg8+ABUA:AQHuAEAAEAAE", "black:2DbwATDg8+ABUA",
			engine.Match{Length: 7, Score: [2]int{2, 4}, Cube: 2, Owner: black}, engine.Spin{4, 3}},
		{"-a-B--E-B-a-dDB--b-bcb----:0:0:1:00:6:3:1:7:10", "2M3gCSCMz+ANAA:8AngADAAMAAE", "white:2M3gCSCMz+ANAA",
			engine.Match{Length: 7, Score: [2]int{6, 3}, Crawford: true, Cube: 1, Owner: engine.Nobody}, engine.Spin{}},
		{"-a-B--E-B-a-dDB--b-bcb----:1:1:1:D:1:3:0:9:10", "2M3gCSCMz+ANAA:UQkgATAACAAE", "white:2M3gCSCMz+ANAA",
			engine.Match{Length: 9, Score: [2]int{1, 3}, Cube: 2, Owner: white}, engine.Spin{}},
	} {
		positionID, matchID, _ := strings.Cut(c.gnu, ":")
		for _, text := range []string{
			c.xg, "XGID=" + c.xg, "XGID=" + c.xg + "\r\n\r\nX:Player 1   O:Player 2", c.gnu, "GNUBG ID: " + c.gnu,
			" GNU Backgammon  Position ID: " + positionID + "\n                 Match ID   : " + matchID + "\n +13-14-15-16",
			"Position\u00a0ID:\u00a0" + positionID + "\u00a0Match\u00a0ID\u00a0:\u00a0" + matchID,
		} {
			p, match, spin, err := ParseProblem(text)
			if err != nil || p.String() != c.want || match != c.match || spin != c.spin {
				t.Errorf("%q reads as %v, %+v, %v, %v; want %s, %+v, %v", text, p, match, spin, err, c.want, c.match, c.spin)
			}
		}
	}
}

func TestAPositionIDAloneHasWhiteToMove(t *testing.T) {
	const id = "2DbwATDg8+ABUA"
	for _, text := range []string{id, "\t" + id + "\r\n", "Position ID: " + id, "GNUBG ID: " + id} {
		p, match, spin, err := ParseProblem(text)
		if err != nil || p.String() != "white:"+id || match != (engine.Match{}) || spin != (engine.Spin{}) {
			t.Errorf("%q reads as %v, %+v, %v, %v", text, p, match, spin, err)
		}
	}
}

// Two boards as GNU Backgammon 1.07 draws them.
const (
	earlierBoard = `
 GNU Backgammon  Position ID: 4HPwATDgc/ABMA
                 Match ID   : MAHqAAAAAAAE
 +12-11-10--9--8--7-------6--5--4--3--2--1-+     O: gnubg
 | X           O    |   | O              X |     0 points
 | X           O    |   | O              X |     Rolled 42
 | X           O    |   | O                |
 | X                |   | O                |
 | X                |   | O                |
^|                  |BAR|                  |     7 points match (Cube: 1)
 | O                |   | X                |
 | O                |   | X                |
 | O           X    |   | X                |
 | O           X    |   | X              O |
 | O           X    |   | X              O |     0 points
 +13-14-15-16-17-18------19-20-21-22-23-24-+     X: root
`
	currentBoard = `
 GNU Backgammon  Position ID: 2DbwATDg8+ABUA
                 Match ID   : UQnuACAAIAAE
 +13-14-15-16-17-18------19-20-21-22-23-24-+     O: root
 | X              O |   | O  O  O        X |     2 points
 | X              O |   | O  O  O          |
 | X                |   |                  |
 | X                |   |                  |
 |                  |   |                  |
v|                  |BAR|                  |     7 points match
 | O                |   | X                |
 | O           X    |   | X                |
 | O           X    |   | X                |
 | O           X    |   | X              O |     Rolled 43
 | O           X    | X | X              O |     4 points
 +12-11-10--9--8--7-------6--5--4--3--2--1-+     X: gnubg (Cube: 2)
`
)

func TestParseProblemReadsAPastedBoard(t *testing.T) {
	wantMatch := engine.Match{Length: 7, Score: [2]int{4, 2}, Cube: 2, Owner: white}
	for pasteName, paste := range map[string]string{
		"one board":           currentBoard,
		"a board in 2 kB":     currentBoard + strings.Repeat("Pip counts: O 150, X 160\n", 50),
		"the last of several": earlierBoard + earlierBoard + currentBoard,
	} {
		for damageName, text := range map[string]string{
			"as it is":            paste,
			"CRLF":                strings.ReplaceAll(paste, "\n", "\r\n"),
			"tabs":                strings.ReplaceAll(paste, " ", "\t"),
			"blank lines":         strings.ReplaceAll(paste, "\n", "\n\n"),
			"no-break spaces":     strings.ReplaceAll(paste, " ", "\u00a0"),
			"spaces collapsed":    strings.Join(strings.Fields(paste), " "),
			"breaks dropped":      strings.ReplaceAll(paste, "\n", ""),
			"indents dropped too": regexp.MustCompile(`\s*\n\s*`).ReplaceAllString(paste, ""),
		} {
			p, match, spin, err := ParseProblem(text)
			if err != nil || p.String() != "white:2DbwATDg8+ABUA" || match != wantMatch || spin != (engine.Spin{4, 3}) {
				t.Errorf("%s, %s: got %v, %+v, %v, %v", pasteName, damageName, p, match, spin, err)
			}
		}
	}
}

func TestParseProblemRefusesAnOverlongPaste(t *testing.T) {
	_, _, _, err := ParseProblem(strings.Repeat(currentBoard, 30))
	if err == nil || !strings.Contains(err.Error(), "the limit is 16384") {
		t.Errorf("got %v, want an error with the limit", err)
	}
}

func TestParseProblemNamesTheFault(t *testing.T) {
	const men = "XGID=-b----E-C---eE---c-e----B-"
	for text, want := range map[string]string{
		men + ":0:0:1":                                        "10 parts, not 4",
		men + ":0:0:0:00:0:0:0:0:10":                          "nobody's turn",
		men + ":0:2:1:00:0:0:0:0:10":                          "the cube's owner",
		men + ":0:0:1:17:0:0:0:0:10":                          "cannot show 1-7",
		men + ":0:0:1:00:7:0:0:7:10":                          "over at 7-0",
		men + ":0:0:1:00:1:0:1:7:10":                          "no Crawford game at 1-0",
		men + ":1:1:1:00:6:0:1:7:10":                          "cannot be at 2",
		"XGID=-b----F-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10": "white has more than 15",
		"XGID=Ab----D-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10": "character 1",
		"XGID=-b-:0:0:1:00:0:0:0:0:10":                        "3 characters, not 26",
		"Position ID: 4HPw Match ID: cAkAAAAAAAAA":            "all 14 characters",
		"4HPwATDgc/ABMA:cAk":                                  "check the match ID",
	} {
		if p, _, _, err := ParseProblem(text); p != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want an error with %q", text, p, err, want)
		}
	}
}
