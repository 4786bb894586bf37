package owner

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"parlour/engine/games"
	"parlour/internal/device/config"
)

// labels are the page's words for the keys of the settings.
var labels = map[string]string{
	"table.name":             "the name",
	"table.brightness":       "the brightness",
	"table.invite":           "playing in lights while idle",
	"table.sound":            "the beep",
	"table.settle":           "the pause",
	"table.games":            "the choice of games",
	"table.players_page":     "choosing from a phone",
	"table.quiet":            "the time for quiet",
	"rules.clock":            "the clock",
	"rules.strict":           "strict play",
	"rules.backgammon.match": "the length of a match",
	"voice.detail":           "the voice",
	"voice.mute":             "muting the voice",
	"far.enabled":            "far play",
	"far.address":            "the address in links",
}

func labelOf(key string) string { return cmp.Or(labels[key], key) }

// withLabels puts the page's words for keys into a message of the configuration's.
func withLabels(message string) string {
	for key, label := range labels {
		message = strings.Replace(message, key, label, 1)
	}
	return message
}

// valueText is a setting's value as the page words it.
func valueText(key string, value []string) string {
	text := strings.Join(value, ", ")
	switch {
	case key == "table.name":
		return "“" + cmp.Or(text, "Parlour") + "”"
	case key == "far.address":
		return cmp.Or(text, "the table's own")
	case key == "table.games":
		return gamesText(value)
	case text == "true":
		return "on"
	case text == "false":
		return "off"
	}
	return text
}

func gamesText(names []string) string {
	var titles []string
	for _, g := range games.All {
		if slices.Contains(names, g.Name) {
			titles = append(titles, g.Title)
		}
	}
	return cmp.Or(strings.Join(titles, ", "), "every game")
}

// comparison is a setting with its value, and the value that it has somewhere else, in the page's words.
type comparison struct{ Key, Label, Value, Other string }

// compare describes each of some settings, beside its value among others.
func compare(some, others config.Settings) (list []comparison) {
	for _, key := range slices.Sorted(maps.Keys(some)) {
		list = append(list, comparison{key, labelOf(key), valueText(key, some[key]), valueText(key, others[key])})
	}
	return list
}
