package daemon_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"parlour/engine"
	"parlour/internal/archive/export"
	"parlour/internal/play/stored"
)

var pdnFile = flag.String("pdn", "", "a PDN file of games to replay as hands, in place of one exported here")

var (
	pdnMove  = regexp.MustCompile(`\b\d+(?:[-x]\d+)+\b`)
	pdnNoise = regexp.MustCompile(`\[[^]]*\]|\{[^}]*\}|1/2-1/2|\b1-0\b|\b0-1\b`)
)

// TestPDNAsHands plays recorded games of Checkers on the reed board, up to an
// illegal move or a draw by our rules, and logs each that is cut short.
func TestPDNAsHands(t *testing.T) {
	game, whole := find(t, "checkers"), 0
	var text strings.Builder
	if *pdnFile != "" {
		file, err := os.ReadFile(*pdnFile)
		if err != nil {
			t.Fatal(err)
		}
		text.Write(file)
	} else if err := export.Write(&text, "pdn", 1, &stored.Game{History: randomGame(game, 1, 1000).History}); err != nil {
		t.Fatal(err)
	}
	records := strings.Split(text.String(), "[Event ")[1:]
	for i, record := range records {
		s, err := readPDN(game, "["+record)
		if err != nil {
			t.Logf("game %d: %v", i+1, err)
		} else {
			whole++
		}
		r := newRoom(t, quick(), s.header(), "")
		r.play(s, r.hands(game, s.Start, habits[i%len(habits)], uint64(i)))
		r.Close()
	}
	if t.Logf("%d of %d games were played whole", whole, len(records)); whole == 0 {
		t.Error("there was no game")
	}
}

// readPDN goes by the squares alone, since old records confuse - and x, and often
// give only a jump's ends.
func readPDN(game *engine.Game, record string) (script, error) {
	s := script{History: engine.History{Game: game, Start: game.Starts[0]}}
	squares := func(move string) []string {
		return strings.FieldsFunc(move, func(r rune) bool { return r == '-' || r == 'x' })
	}
	for ply, written := range pdnMove.FindAllString(pdnNoise.ReplaceAllString(record, " "), -1) {
		if result, over := s.Result(); over {
			return s, fmt.Errorf("over before ply %d: %s", ply+1, result.Reason)
		}
		p, want := s.Position(), squares(written)
		moves := slices.DeleteFunc(p.Moves(engine.Spin{}), func(m engine.Move) bool {
			route := squares(p.Notate(m))
			return !slices.Equal(route, want) && !slices.Equal([]string{route[0], route[len(route)-1]}, want)
		})
		if len(moves) != 1 {
			return s, fmt.Errorf("ply %d, %s, fits %d legal moves", ply+1, written, len(moves))
		}
		s.Moves = append(s.Moves, moves[0])
	}
	return s, nil
}
