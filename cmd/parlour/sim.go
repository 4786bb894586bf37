package main

import (
	"errors"
	"os"

	"parlour/internal/daemon/startup"
)

type simCmd struct {
	dataFlag
	Listen string `placeholder:"ADDR" help:"Where to serve the page. Default: 127.0.0.1:8155, or any free port if that is taken."`
	Card   bool   `help:"Rehearse the set-up of a flashed card. Without --data, it is a blank card that is thrown away at the end."`
	Far    bool   `help:"Switch far play on, to invite somebody by a link or to join another table. It opens port 8156 to the network, unless far.listen says otherwise."`
}

func (c simCmd) Run(e *env) error {
	if c.Card && e.configFile != "" {
		return badInput{errors.New("a card's configuration is chosen on its own page: leave --config out")}
	}
	if c.Card && c.Data == "" {
		blank, err := os.MkdirTemp("", "parlour-card-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(blank)
		c.Data = blank
	}
	dir, err := c.dir()
	if err != nil {
		return err
	}
	return startup.Sim(e.ctx, startup.Options{
		Version: version, ConfigFile: e.configFile, Data: dir, Listen: c.Listen, Stdout: e.stdout, Card: c.Card, Far: c.Far,
	})
}
