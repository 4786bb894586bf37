package owner

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/internal/device/config"
)

// These fields of the form are named after their keys in the configuration. The others (voice, games, quiet, from and
// until) have no dot in their names, and are translated below.
var (
	textFields = []string{"table.name", "table.brightness", "table.settle", "rules.clock", "rules.backgammon.match", "far.address"}
	checkboxes = []string{"table.sound", "table.invite", "table.players_page", "rules.strict", "far.enabled"}
)

// formOf returns the form as it is filled in for a configuration.
func formOf(cfg *config.Config) url.Values {
	form := url.Values(cfg.Settings())
	form.Set(shownField, form.Encode())
	form.Set("table.settle", strconv.FormatFloat(cfg.Table.Settle.Seconds(), 'f', -1, 64))
	form["voice"] = form["voice.detail"]
	if cfg.Voice.Mute {
		form.Set("voice", "off")
	}
	for _, g := range cfg.Fitting() {
		if cfg.Enables(g) {
			form.Add("games", g.Name)
		}
	}
	if from, until, set := strings.Cut(cfg.Table.Quiet.String(), "-"); set {
		form.Set("quiet", "true")
		form.Set("from", from)
		form.Set("until", until)
	}
	return form
}

// settingsOf reads the form. The configuration checks the values.
func settingsOf(form url.Values, cfg *config.Config) (config.Settings, error) {
	s := config.Settings{}
	for _, key := range textFields {
		if form.Has(key) {
			s[key] = []string{form.Get(key)}
		}
	}
	for _, key := range checkboxes {
		s[key] = []string{strconv.FormatBool(form.Get(key) == "true")}
	}
	if voice := form.Get("voice"); voice == "off" {
		s["voice.mute"] = []string{"true"}
	} else if voice != "" {
		s["voice.mute"] = []string{"false"}
		s["voice.detail"] = []string{voice}
	}
	ticked := form["games"]
	if len(ticked) == 0 && len(cfg.Fitting()) > 0 {
		return nil, errors.New("tick at least one game")
	}
	if !slices.Equal(ticked, formOf(cfg)["games"]) {
		allTicked := slices.EqualFunc(ticked, cfg.Fitting(), func(name string, g *engine.Game) bool { return name == g.Name })
		if allTicked {
			ticked = []string{} // an empty list means every game, including any that an upgrade brings
		}
		s["table.games"] = ticked
	}
	switch from, until := form.Get("from"), form.Get("until"); {
	case !form.Has("quiet"):
		s["table.quiet"] = []string{"none"}
	case from == "" || until == "" || from == until:
		return nil, errors.New("quiet hours need two different times")
	default:
		s["table.quiet"] = []string{from + "-" + until}
	}
	return s, nil
}
