// Command tournament measures the computer players against each other, against
// random play and against GNU Backgammon.
//
//	go run ./engine/internal/tournament [-games N] [-seed N] GAME PLAYER PLAYER
//
// A player is a level from 1 to 3, "random" or "gnubg". Games are played in pairs
// with the same set-up, field and spins, and the sides swapped.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"time"

	"parlour/engine/games"
)

func main() {
	log.SetFlags(0)
	count := flag.Int("games", 100, "how many games to play")
	seed := flag.Uint64("seed", 1, "the seed of all chance")
	verbose := flag.Bool("v", false, "print how each game ended")
	flag.Parse()
	if err := run(flag.Args(), *count, *seed, *verbose); err != nil {
		log.Fatal(err)
	}
}

func run(args []string, count int, seed uint64, verbose bool) error {
	if len(args) != 3 || count < 1 {
		return errors.New("usage: tournament [-games N] [-seed N] [-v] GAME PLAYER PLAYER")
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
	var t tally
	for n := range count {
		h, outcome, err := play(ctx, game, players, seed, n)
		if err != nil {
			return err
		}
		t[n%2][outcome]++
		if verbose {
			result, _ := h.Result()
			log.Printf("%d: %s after %d moves (%s): %v", n, outcome, len(h.Moves), result.Reason, h.Position())
		}
	}
	first := players[0]
	fmt.Printf("%s, %s against %s: %v; %v a move, %v at most\n", game.Name, args[1], args[2], t,
		(first.time / time.Duration(max(first.moves, 1))).Round(time.Microsecond), first.longest.Round(time.Microsecond))
	return nil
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
		sum(won), sum(drawn), sum(lost), t[0], t[1], share(sum(won), n), share(sum(lost), n), share(sum(won)+sum(drawn)/2, n))
}

// share writes a proportion with its 95% Wilson interval. Draws make the true
// interval of a score narrower than this.
func share(count, n float64) string {
	const z = 1.96
	middle := (count + z*z/2) / (n + z*z)
	half := z * math.Sqrt(count*(n-count)/n+z*z/4) / (n + z*z)
	return fmt.Sprintf("%.1f%% (%.1f–%.1f)", 100*count/n, 100*max(middle-half, 0), 100*(middle+half))
}
