// Package startup puts a daemon and its pages together, for a real table or a virtual
// one, and keeps an unattended table up.
package startup

import "io"

// Options are what the command line says.
type Options struct {
	Version    string // of the program, for bug reports
	ConfigFile string // empty for the default
	Data       string // the folder of games
	Listen     string // where to serve the pages
	Card       bool   // the table runs from a flashed card, or with Sim rehearses that
	Stdout     io.Writer

	Far bool // for Sim only: far play is on, whatever the configuration file says

	// These are for Run only.
	Events bool   // print them to Stdout
	Record string // the file for traces, if any
}

// BadInput marks an error as the user's mistake.
type BadInput struct{ error }

func (b BadInput) Unwrap() error { return b.error }
