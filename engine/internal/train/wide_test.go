package main

import (
	"bytes"
	"go/format"
	"math/rand/v2"
	"testing"

	"parlour/engine/backgammon"
	"parlour/engine/internal/net"
)

func TestTrainingRepeats(t *testing.T) {
	train := func() []byte {
		return trainWide(backgammon.Game.Starts[0].(net.WidePosition), rand.New(rand.NewPCG(1, 0)), 5).source("backgammon")
	}
	source := train()
	if !bytes.Equal(source, train()) {
		t.Error("one seed gave two networks")
	}
	if formatted, err := format.Source(source); !bytes.Equal(source, formatted) {
		t.Errorf("the weights are not formatted Go: %v", err)
	}
}
