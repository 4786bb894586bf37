package main

import "parlour/internal/daemon/startup"

type runCmd struct {
	dataFlag
	Events bool   `help:"Print events as JSON lines."`
	Record string `placeholder:"FILE" help:"Write a trace of what hands do, for replay. Up to nine older ones are kept as FILE.1, FILE.2 and so on."`
	Listen string `placeholder:"ADDR" help:"Serve a read-only page for onlookers, and /metrics, as in --listen :8080."`
}

func (c runCmd) Run(e *env) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	return startup.Run(e.ctx, startup.Options{
		Version: version, ConfigFile: e.configFile, Data: dir, Listen: c.Listen, Stdout: e.stdout,
		Events: c.Events, Record: c.Record,
	})
}
