package table

import (
	"encoding/binary"
	"math/rand/v2"

	"parlour/engine"
	"parlour/internal/play/house"
)

// Chance is all the luck at a table, from one seed. Spins, secrets and the
// computer's whims are separate streams, so none gives another away, and a
// replay draws the same however its timing differs.
type Chance struct {
	origin uint64
	games  uint64 // begun so far
	fixed  []engine.Spin
	spins  *rand.Rand
}

const (
	spinStream = iota
	secretStream
	computerStream
)

// NewChance returns luck that begins with the given spins.
func NewChance(seed uint64, spins []engine.Spin) *Chance {
	c := &Chance{origin: seed, fixed: spins}
	c.spins = c.stream(spinStream, 0)
	return c
}

func (c *Chance) stream(kind, index uint64) *rand.Rand {
	var key [32]byte
	for i, word := range [...]uint64{c.origin, kind, c.games, index} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	return rand.New(rand.NewChaCha8(key))
}

func (c *Chance) spin() engine.Spin {
	if len(c.fixed) > 0 {
		spin := c.fixed[0]
		c.fixed = c.fixed[1:]
		return spin
	}
	return engine.Spin{1 + int(c.spins.Uint32N(6)), 1 + int(c.spins.Uint32N(6))}
}

// shuffle gives the start of the next game its secret, if it has one.
func (c *Chance) shuffle(g *engine.Game, start engine.Position, r house.Rules) engine.Position {
	return r.Shuffle(g, start, c.stream(secretStream, 0))
}

// seed is the computer's, for the move with index n.
func (c *Chance) seed(n int) uint64 { return c.stream(computerStream, uint64(n)).Uint64() }
