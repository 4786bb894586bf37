// Command tournament measures the computer players against each other, against
// random play and against GNU Backgammon.
//
//	go run ./engine/internal/tournament [-games N] [-seed N] [-length N [-analyse N]] GAME PLAYER PLAYER
//
// A player is a level from 1 to 3, "random" or "gnubg". Games are played in pairs
// with the same set-up, field and spins, and the sides swapped. With -length each
// is a whole match with the cube, and GNU Backgammon can rate the first player in some.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"

	"parlour/engine"
	"parlour/engine/games"
)

type options struct {
	count, length, analysed int
	seed                    uint64
	verbose                 bool
}

func main() {
	log.SetFlags(0)
	var o options
	flag.IntVar(&o.count, "games", 100, "how many games to play, or matches")
	flag.IntVar(&o.length, "length", 0, "play matches to this many points")
	flag.IntVar(&o.analysed, "analyse", 0, "have GNU Backgammon rate the first player in this many of the matches")
	flag.Uint64Var(&o.seed, "seed", 1, "the seed of all chance")
	flag.BoolVar(&o.verbose, "v", false, "print how each game or match ended")
	flag.Parse()
	if err := run(flag.Args(), o); err != nil {
		log.Fatal(err)
	}
}

func run(args []string, o options) error {
	badNumber := o.count < 1 || o.length < 0
	nothingToAnalyse := o.analysed > 0 && o.length == 0
	if len(args) != 3 || badNumber || nothingToAnalyse {
		return errors.New("usage: tournament [-games N] [-seed N] [-length N [-analyse N]] [-v] GAME PLAYER PLAYER")
	}
	game, err := games.Find(args[0])
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	var players [2]*player
	for i, name := range args[1:] {
		if players[i], err = newPlayer(ctx, game, name); err != nil {
			return err
		}
	}
	title := fmt.Sprintf("%s, %s against %s", game.Name, args[1], args[2])
	if o.length > 0 {
		return runMatches(ctx, game, players, title, o)
	}
	return runGames(ctx, game, players, title, o)
}

func runGames(ctx context.Context, game *engine.Game, players [2]*player, title string, o options) error {
	var t tally
	for n := range o.count {
		h, outcome, err := play(ctx, game, players, o.seed, n)
		if err != nil {
			return err
		}
		t[n%2][outcome]++
		if o.verbose {
			result, _ := h.Result()
			log.Printf("%d: %s after %d moves (%s): %v", n, outcome, len(h.Moves), result.Reason, h.Position())
		}
	}
	fmt.Printf("%s: %v; %s\n", title, t, players[0].moveTimes.describe("move"))
	return nil
}

func runMatches(ctx context.Context, game *engine.Game, players [2]*player, title string, o options) error {
	if game.Cube == nil {
		return fmt.Errorf("%s has no matches: leave out -length", game.Title)
	}
	var (
		t        tally
		analysed []*match
	)
	for n := range o.count {
		m, err := playMatch(ctx, game, players, o.length, o.seed, n)
		if err != nil {
			return err
		}
		t[n%2][m.outcome()]++
		if n < o.analysed {
			analysed = append(analysed, m)
		}
		if o.verbose {
			log.Printf("%d: %s %d-%d", n, m.outcome(), m.Score[m.first], m.Score[1-m.first])
		}
	}
	fmt.Printf("%s, to %d: %v; %s; %s\n", title, o.length, t,
		players[0].moveTimes.describe("move"), players[0].cubeTimes.describe("cube decision"))
	if len(analysed) == 0 {
		return nil
	}
	return analyse(ctx, analysed, o.verbose)
}

// outcome is how a game ended for the first player.
type outcome int

const (
	won outcome = iota
	drawn
	lost
)

func (o outcome) String() string { return [...]string{"won", "drawn", "lost"}[o] }

// tally counts the outcomes, by the side that the first player had.
type tally [2][3]int

func (t tally) String() string {
	sum := func(o outcome) float64 { return float64(t[0][o] + t[1][o]) }
	n := sum(won) + sum(drawn) + sum(lost)
	return fmt.Sprintf("+%.0f =%.0f -%.0f (as the first side %v, as the second %v); won %s, lost %s, score %s",
		sum(won), sum(drawn), sum(lost), t[0], t[1],
		percentage(sum(won), n), percentage(sum(lost), n), percentage(sum(won)+sum(drawn)/2, n))
}

// percentage writes a proportion with its 95% Wilson interval. Draws make the true
// interval of a score narrower than this.
func percentage(count, n float64) string {
	const z = 1.96
	middle := (count + z*z/2) / (n + z*z)
	half := z * math.Sqrt(count*(n-count)/n+z*z/4) / (n + z*z)
	return fmt.Sprintf("%.1f%% (%.1f–%.1f)", 100*count/n, 100*max(middle-half, 0), 100*(middle+half))
}
