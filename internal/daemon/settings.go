package daemon

import (
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/internal/play/placement"
	"parlour/internal/play/table"
)

// Settings is a configuration that may change. Its methods never wait.
type Settings interface {
	Current() *config.Config // returns a different pointer after each change
	Fault() *hw.Fault
}

// followSettings puts changed settings into force. The wiring stays as it was when the hardware was opened.
func (d *Daemon) followSettings() {
	if d.settings == nil || d.settings.Current() == d.config {
		return
	}
	d.config = d.settings.Current()
	settings := settingsOf(d.config)
	d.recording.stale = d.recording.stale || !settings.PlaysAs(d.table.Settings)
	d.table.Adjust(settings)
	d.rig.SetBrightness(d.config.Table.Brightness)
	d.speech.detail = d.config.Voice.Detail
	d.checkQuietHours()
}

func settingsOf(cfg *config.Config) table.Settings {
	s := table.Settings{Settle: cfg.Table.Settle, Rules: cfg.Rules, Sound: cfg.Table.Sound, Invite: cfg.Table.Invite}
	for i, game := range games.All {
		if mat, err := placement.Fit(game, cfg.Sizes()); err == nil && cfg.Enables(game) {
			s.Games = append(s.Games, table.Playable{Placement: mat, Number: i + 1})
		}
	}
	return s
}
