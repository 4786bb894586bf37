package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
)

// analysisScript runs in GNU Backgammon. Given a side and a .mat file, it analyses that side's
// play at its default of 2-ply. After all else it prints the final score, and the
// decisions and the equity lost in chequer play and with the cube.
const analysisScript = `
import gnubg, sys
gnubg.command("set confirm new off")
gnubg.command("set analysis luck off")
print("ready", flush=True)
for line in sys.stdin:
    side, path = line.rstrip("\n").split(" ", 1)
    side = int(side)
    gnubg.command('import mat "%s"' % path)
    gnubg.command("set analysis player %d analyse on" % side)
    gnubg.command("set analysis player %d analyse off" % (1 - side))
    gnubg.command("analyse match")
    gnubg.command("show statistics match")
    match = gnubg.match(1, 0, 1, 0)
    moves, cube = (match["stats"]["XO"[side]][kind] for kind in ("moves", "cube"))
    results = [game["info"] for game in match["games"]]
    score = [sum(r["points-won"] for r in results if r["winner"] == name) for name in "XO"]
    # The error of the moves is a sum, but that of the cube is a mean.
    print("\nanalysed", *score, moves["unforced-moves"], moves["error-skill"],
          cube["close-cube"], cube["close-cube"] * cube["error-skill"], flush=True)
`

// mistakes counts one match's decisions, and the equity lost in them. A game is worth from -1 to 1.
type mistakes struct{ decisions, lost float64 }

// analyse prints GNU Backgammon's opinion of the first player in some matches.
func analyse(ctx context.Context, matches []*match, verbose bool) error {
	dir, err := os.MkdirTemp("", "tournament-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	g, err := startGnubg(ctx, analysisScript)
	if err != nil {
		return err
	}
	var chequers, cubes []mistakes
	for n, m := range matches {
		chequer, cube, err := g.analyse(m, filepath.Join(dir, "match.mat"), verbose)
		if err != nil {
			return fmt.Errorf("match %d: %w", n, err)
		}
		chequers = append(chequers, chequer)
		cubes = append(cubes, cube)
	}
	fmt.Printf("chequer play: %s\ncube: %s\n", errorRate(chequers), errorRate(cubes))
	return nil
}

// analyse writes a match to a file at path, and has analysisScript judge its first player.
func (g *gnubg) analyse(m *match, path string, verbose bool) (chequer, cube mistakes, err error) {
	if err := os.WriteFile(path, m.record.text, 0o600); err != nil {
		return chequer, cube, err
	}
	if _, err := fmt.Fprintln(g.questions, int(m.first), path); err != nil {
		return chequer, cube, err
	}
	for g.answers.Scan() {
		if verbose {
			log.Println(g.answers.Text())
		}
		numbers, ok := strings.CutPrefix(g.answers.Text(), "analysed ")
		if !ok {
			continue
		}
		var score [2]int
		_, err = fmt.Sscan(numbers, &score[0], &score[1], &chequer.decisions, &chequer.lost, &cube.decisions, &cube.lost)
		if err == nil && score != m.Score {
			err = fmt.Errorf("gnubg reads the score as %v, not %v", score, m.Score)
		}
		return chequer, cube, err
	}
	return chequer, cube, errors.New("gnubg stopped before it had analysed it")
}

// errorRate pools some matches' mistakes into thousandths of equity a decision, with a
// 95% interval from how much the matches differ.
func errorRate(matches []mistakes) string {
	var all mistakes
	for _, m := range matches {
		all.decisions += m.decisions
		all.lost += m.lost
	}
	if all.decisions == 0 {
		return "no decisions"
	}
	rate := all.lost / all.decisions
	// This is the standard error of a ratio, with each match as one sample.
	n := float64(len(matches))
	squares := 0.0
	for _, m := range matches {
		squares += math.Pow(m.lost-rate*m.decisions, 2)
	}
	margin := 1.96 * math.Sqrt(squares*n/max(n-1, 1)) / all.decisions
	return fmt.Sprintf("error rate %.1f ± %.1f in %.0f decisions: %s", 1000*rate, 1000*margin, all.decisions, rating(rate))
}

// rating is GNU Backgammon's word for an error rate. It prints one only for a single match.
func rating(rate float64) string {
	words := [...]string{"Supernatural", "World class", "Expert", "Advanced", "Intermediate", "Casual player", "Beginner"}
	for i, limit := range [len(words)]float64{0.002, 0.005, 0.008, 0.012, 0.018, 0.026, 0.035} {
		if rate < limit {
			return words[i]
		}
	}
	return "Awful!"
}
