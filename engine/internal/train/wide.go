package main

import (
	"log"
	"math"
	"math/rand/v2"

	"parlour/engine"
	"parlour/engine/internal/net"
)

const (
	replayCapacity     = 1 << 17 // how many of the latest positions are kept to learn from
	batchSize          = 256     // examples for each step of the weights
	replaysPerPosition = 2       // examples drawn for each position played
)

// example is a position, and what its chances turned out to be.
type example struct {
	position net.WidePosition
	target   net.Chances
}

// trainWide learns a game with gammons by playing it for points, with no cube. It learns from batches drawn at random
// from recent games, because the positions of one game are too much alike.
func trainWide(start net.WidePosition, random *rand.Rand, games int) *learner {
	l := newLearner(start, random)
	var (
		memory   [replayCapacity]example
		seen     int
		owed     int         // examples still to be drawn
		finishes net.Chances // counts of the endings since the last report
	)
	for played := 1; played <= games; played++ {
		game := playForPoints(start, &l.evaluator, random)
		for ending, chance := range game[len(game)-1].target.Reversed() {
			finishes[ending] += chance / net.Certain
		}
		// λ falls from 0.75 towards 0.25: learn from the ends of games at first, and later mostly from the next move.
		setLambdaReturns(game, 0.25+0.5*20_000/float64(20_000+played))
		for _, next := range game[:len(game)-1] {
			memory[seen%replayCapacity] = next
			seen++
			owed += replaysPerPosition
		}
		for ; owed >= batchSize; owed -= batchSize {
			for range batchSize {
				age := random.IntN(min(1+seen/32, replayCapacity)) // early examples are soon out of date
				l.addGradient(memory[(seen-1-age)%replayCapacity])
			}
			// The rate holds for the first 40% of the games, and then falls to nothing.
			left := 1 - float64(played)/float64(games)
			l.step(float32(0.001 * math.Pow(min(left/0.6, 1), 1.5)))
		}
		if played%20_000 == 0 {
			log.Printf("%d games; of the last %d, %d gammons with %d backgammons",
				played, finishes[net.Win], finishes[net.Gammon], finishes[net.Backgammon])
			finishes = net.Chances{}
		}
	}
	return l
}

// playForPoints lists the position after each move of a game, with the network's chances.
func playForPoints(p net.WidePosition, evaluator *net.Evaluator, random *rand.Rand) (game []example) {
	for {
		moves := p.Moves(engine.Spin{1 + random.IntN(6), 1 + random.IntN(6)})
		if len(moves) == 0 {
			return game
		}
		// The chances after a move are the opponent's, so the best move leaves the fewest points.
		var best example
		least := int32(math.MaxInt32)
		for _, m := range moves {
			after := m.After.(net.WidePosition)
			c := after.Chances(evaluator)
			points := 2*c[net.Win] + c[net.Gammon] + c[net.Backgammon] - c[net.Gammoned] - c[net.Backgammoned]
			if points < least {
				best, least = example{after, c}, points
			}
		}
		game = append(game, best)
		p = best.position
	}
}

// setLambdaReturns replaces each position's chances with its λ-return, the target of TD(λ). That is a blend of the
// chances of all later positions, in which each counts λ times as much as the one before.
func setLambdaReturns(game []example, lambda float64) {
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
