package backgammon

import (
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
		"Position ID: 4HPwATDgc/ABMA":                         "paste the match ID",
		"Position ID: 4HPw Match ID: cAkAAAAAAAAA":            "all 14 characters",
		"4HPwATDgc/ABMA:cAk":                                  "check the match ID",
	} {
		if p, _, _, err := ParseProblem(text); p != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want an error with %q", text, p, err, want)
		}
	}
}
