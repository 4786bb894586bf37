// Package chance is all the luck at a table, from one seed.
package chance

import (
	"encoding/binary"
	"math/rand/v2"

	"parlour/engine"
	"parlour/internal/play/houserules"
)

// Source draws spins, secrets and the computer's random choices from separate streams, so that
// none gives another away, and a replay draws the same however its timing differs.
type Source struct {
	seed  uint64
	games uint64        // how many have begun
	fixed []engine.Spin // a trace's own spins, which come first
	spins *rand.Rand
}

const (
	spinStream = iota
	secretStream
	computerStream
)

// New returns luck that begins with the given spins.
func New(seed uint64, spins []engine.Spin) *Source {
	c := &Source{seed: seed, fixed: spins}
	c.spins = c.stream(spinStream, 0)
	return c
}

func (c *Source) stream(kind, index uint64) *rand.Rand {
	var key [32]byte
	for i, word := range [...]uint64{c.seed, kind, c.games, index} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	return rand.New(rand.NewChaCha8(key))
}

// Spin is the next spin of the Indicator.
func (c *Source) Spin() engine.Spin {
	if len(c.fixed) > 0 {
		spin := c.fixed[0]
		c.fixed = c.fixed[1:]
		return spin
	}
	return engine.Spin{1 + int(c.spins.Uint32N(6)), 1 + int(c.spins.Uint32N(6))}
}

// Shuffle gives the start of the next game its secret, if it has one.
func (c *Source) Shuffle(g *engine.Game, start engine.Position, r houserules.Rules) engine.Position {
	return r.Shuffle(g, start, c.stream(secretStream, 0))
}

// Seed is the computer's seed for the move with index n.
func (c *Source) Seed(n int) uint64 { return c.stream(computerStream, uint64(n)).Uint64() }

// BeginGame moves on to the next game's secret.
func (c *Source) BeginGame() { c.games++ }

// WithdrawGame undoes BeginGame, for a game that was taken back to its start.
func (c *Source) WithdrawGame() { c.games-- }
