package main

import (
	"log"
	"math"
	"math/rand/v2"

	"parlour/engine"
	"parlour/engine/internal/net"
)

const (
	remembered = 1 << 17 // the latest positions, from which lessons are drawn
	batch      = 256     // lessons to a step
	replays    = 2       // lessons for each position played
)

// lesson is a position, and what its chances turned out to be.
type lesson struct {
	position net.WidePosition
	target   net.Chances
}

// trainWide learns a game with gammons by playing it for points, with no cube.
func trainWide(start net.WidePosition, random *rand.Rand, games int) *learner {
	l := newLearner(start, random)
	var (
		memory   [remembered]lesson
		seen     int
		owed     int // lessons
		finishes net.Chances
	)
	for played := 1; played <= games; played++ {
		// Learn from the ends of games at first, and later mostly from the next move.
		game := playForPoints(start, &l.evaluator, random)
		for ending, chance := range game[len(game)-1].target.Reversed() {
			finishes[ending] += chance / net.Certain
		}
		lookBack(game, 0.25+0.5*20_000/float64(20_000+played))
		for _, next := range game[:len(game)-1] {
			memory[seen%remembered] = next
			seen, owed = seen+1, owed+replays
		}
		for ; owed >= batch; owed -= batch {
			for range batch {
				age := random.IntN(min(1+seen/32, remembered)) // early lessons are soon out of date
				l.study(memory[(seen-1-age)%remembered])
			}
			left := 1 - float64(played)/float64(games)
			l.step(float32(0.001 * math.Pow(min(left/0.6, 1), 1.5)))
		}
		if played%20_000 == 0 {
			log.Printf("%d games; of the last %d, %d gammons with %d backgammons", played, finishes[net.Win], finishes[net.Gammon], finishes[net.Backgammon])
			finishes = net.Chances{}
		}
	}
	return l
}

// playForPoints lists the position after each move of a game, with the network's chances.
func playForPoints(p net.WidePosition, evaluator *net.Evaluator, random *rand.Rand) (game []lesson) {
	for {
		moves := p.Moves(engine.Spin{1 + random.IntN(6), 1 + random.IntN(6)})
		if len(moves) == 0 {
			return game
		}
		best, least := lesson{}, int32(math.MaxInt32)
		for _, m := range moves {
			after := m.After.(net.WidePosition)
			c := after.Chances(evaluator)
			if points := 2*c[net.Win] + c[net.Gammon] + c[net.Backgammon] - c[net.Gammoned] - c[net.Backgammoned]; points < least {
				best, least = lesson{after, c}, points
			}
		}
		game, p = append(game, best), best.position
	}
}

// lookBack replaces each position's chances with its λ-return.
func lookBack(game []lesson, lambda float64) {
	target := game[len(game)-1].target.Reversed()
	for i := len(game) - 2; i >= 0; i-- {
		own := game[i].target
		game[i].target = target
		for ending := range target {
			target[ending] = own[ending] + int32(lambda*float64(target[ending]-own[ending]))
		}
		target = target.Reversed()
	}
}
