// Command train makes the weights of a game's network, and is run by go generate.
// The network starts from noise, plays itself, and learns by temporal differences;
// no other program's play or judgement goes into it.
package main

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/engine/internal/net"
)

func main() {
	count := flag.Int("games", 100_000, "how many games to learn from")
	slips := flag.Float64("slips", 0, "the largest share of a side's moves in a game that are made at random")
	seed := flag.Uint64("seed", 1, "the seed of all chance")
	output := flag.String("o", "weights.go", "the file to write")
	flag.Parse()
	game, err := games.Find(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	subject, ok := game.Starts[0].(net.Encoder)
	if !ok {
		log.Fatalf("%s has no network", game.Title)
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	save := func(source []byte) {
		if err := os.WriteFile(*output, source, 0o644); err != nil {
			log.Fatal(err)
		}
	}
	if start, ok := subject.(net.WidePosition); ok {
		save(trainWide(start, random, *count).source(game.Name))
		return
	}
	t := trainer{game, newNetwork(subject, random), random, *slips}
	for played := 1; played <= *count; played++ {
		// Learn quickly from the ends of games at first, and finely from the next move at last.
		done := float64(played) / float64(*count)
		rate := float32(0.01 * math.Pow(0.05, done))
		lambda := float32(0.7 - 0.5*done)
		t.learn(t.play(), rate, lambda)
		if played%20_000 == 0 || played == *count {
			save(t.network.source(game.Name))
			log.Println(played, "games")
		}
	}
}

// trainer teaches a net.Network by TD(λ), one game at a time.
type trainer struct {
	game        *engine.Game
	network     *network
	random      *rand.Rand
	randomShare float64 // the largest share of a side's moves in a game that are made at random
}

// chance is how likely the side to move is to win, with a draw as half a win.
func (t *trainer) chance(p engine.Position) float32 {
	result, over := p.Result()
	switch {
	case !over:
		return t.network.chance(p.(net.Encoder))
	case result.Winner == engine.Nobody:
		return 0.5
	case result.Winner == p.Turn():
		return 1
	}
	return 0
}

// play lists the position after each move of a game against itself.
func (t *trainer) play() (game []engine.Position) {
	p := t.game.Starts[0]
	if n := len(t.game.Starts); n > 1 {
		p = t.game.Starts[t.random.IntN(n)]
	}
	// With no spins to vary the games, each side makes a share of its moves at random. The fourth power keeps most
	// shares low.
	var shares [2]float64
	if t.randomShare > 0 {
		for side := range shares {
			shares[side] = t.randomShare * math.Pow(t.random.Float64(), 4)
		}
	}
	for {
		var spin engine.Spin
		if t.game.Spins() {
			spin = engine.Spin{1 + t.random.IntN(6), 1 + t.random.IntN(6)}
		}
		moves := p.Moves(spin)
		if len(moves) == 0 {
			return game
		}
		if share := shares[p.Turn()]; share > 0 && t.random.Float64() < share {
			p = moves[t.random.IntN(len(moves))].After
		} else {
			p = t.best(moves)
		}
		game = append(game, p)
	}
}

// best is the position that leaves the opponent the least chance.
func (t *trainer) best(moves []engine.Move) (best engine.Position) {
	least := float32(2)
	for _, m := range moves {
		if chance := t.chance(m.After); chance < least {
			best, least = m.After, chance
		}
	}
	return best
}

// learn goes back through a game, moving each position's chance towards its λ-return.
func (t *trainer) learn(game []engine.Position, rate, lambda float32) {
	target := 1 - t.chance(game[len(game)-1])
	for i := len(game) - 2; i >= 0; i-- {
		chance := t.chance(game[i])
		t.network.ascend(rate * (target - chance))
		target = 1 - (lambda*target + (1-lambda)*chance)
	}
}
