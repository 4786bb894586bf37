package main

import "parlour/internal/daemon/startup"

type simCmd struct {
	dataFlag
	Listen string `placeholder:"ADDR" help:"Where to serve the page. Default: 127.0.0.1:8155, or any free port if that is taken."`
}

func (c simCmd) Run(e *env) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	return startup.Sim(e.ctx, startup.Options{
		Version: version, ConfigFile: e.configFile, Data: dir, Listen: c.Listen, Stdout: e.stdout,
	})
}
