package daemon

import (
	"time"

	"parlour/internal/play/command"
	"parlour/internal/play/situation"
)

// FarEnd joins the table to players elsewhere, as their host or as a guest. Only the loop calls it, and it never waits.
type FarEnd interface {
	// Show takes each situation, once its records are saved.
	Show(*situation.Situation)

	// Commands returns what the table is to be told now.
	Commands(now time.Duration) []command.Command

	// Retell has it say again all that a table which had just started would need.
	Retell()

	// Close is called when the loop has ended.
	Close()
}

// withFarNews adds the far ends' commands to those of a step.
func (d *Daemon) withFarNews(now time.Duration, commands []command.Command) []command.Command {
	for _, end := range d.farEnds {
		commands = append(commands, end.Commands(now)...)
	}
	return commands
}
