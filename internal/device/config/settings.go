package config

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const settingsVersion = 1

// settable lists the keys that the owner's page may change. They take effect with no restart, and none names a wire or
// a program.
var settable = []string{
	"table.name", "table.settle", "table.sound", "table.invite", "table.games", "table.brightness", "table.quiet",
	"table.players_page", "rules.clock", "rules.strict", "rules.backgammon.match", "voice.detail", "voice.mute",
	"far.enabled", "far.address",
}

// Settings maps the paths of settable keys to their values, as text without quotes. A key that is not a list has
// exactly one value.
type Settings map[string][]string

// Settings returns the value of every settable key. It writes the keys as TOML and reads that back, so each value is
// spelt as a file would have it.
func (c Config) Settings() Settings {
	var v visitor
	c.describeSettings(&v)
	doc, err := scan("", []byte(v.text.String()))
	if err != nil {
		panic(err) // describe writes only valid TOML
	}
	return doc.settings()
}

func (d *document) settings() Settings {
	s := Settings{}
	for _, e := range d.entries {
		if !slices.Contains(settable, e.path) {
			continue
		}
		if e.kind != list {
			s[e.path] = []string{e.text}
			continue
		}
		s[e.path] = []string{}
		for _, item := range e.list {
			s[e.path] = append(s[e.path], item.text)
		}
	}
	return s
}

// With returns the configuration with some settings changed.
func (c Config) With(s Settings) (Config, error) {
	changes := new(document)
	for _, path := range slices.Sorted(maps.Keys(s)) {
		e := entry{path: path, kind: list}
		for _, text := range s[path] {
			e.list = append(e.list, entry{path: path, text: strings.TrimSpace(text)})
		}
		if len(e.list) == 1 {
			e = e.list[0]
		}
		changes.entries = append(changes.entries, e)
	}
	return c.overlaid(changes)
}

// overlaid returns the configuration with the keys of a document applied. It refuses any key that is not settable.
func (c Config) overlaid(changes *document) (Config, error) {
	for _, e := range changes.entries {
		if e.kind != heading && !slices.Contains(settable, e.path) {
			return Config{}, changes.errorAt(e.line, "%q is not a setting: write %s, and keep the rest in the configuration", e.path, oneOf(settable))
		}
	}
	v := newReadingVisitor(changes)
	c.describeSettings(v)
	if v.err != nil {
		return Config{}, v.err
	}
	return c, nil
}

// SettingsUnlike returns c's value for each setting that is different in other.
func (c Config) SettingsUnlike(other Config) Settings {
	s, theirs := c.Settings(), other.Settings()
	maps.DeleteFunc(s, func(path string, value []string) bool { return slices.Equal(value, theirs[path]) })
	return s
}

// SameWiring reports whether two configurations are the same apart from their settable keys.
func (c Config) SameWiring(other Config) bool {
	alike, err := c.With(other.Settings())
	return err == nil && alike.TOML() == other.TOML()
}

// ParseSettings reads the file that Settings.TOML writes.
func ParseSettings(name string, text []byte) (Settings, error) {
	doc, err := scan(name, text)
	if err != nil {
		return nil, err
	}
	e, _ := doc.find("version")
	version, _ := strconv.Atoi(e.text) // 0 if there is none
	if version > settingsVersion {
		return nil, doc.errorAt(e.line, "it is of version %d, from a newer Parlour: upgrade, or save the settings again", version)
	}
	if version != settingsVersion {
		return nil, doc.errorAt(max(e.line, 1), "it has no version: begin it with version = %d", settingsVersion)
	}
	doc.entries = slices.DeleteFunc(doc.entries, func(e entry) bool { return e.path == "version" })
	if _, err := Reference().overlaid(doc); err != nil {
		return nil, err
	}
	return doc.settings(), nil
}

// TOML writes the settings as a file of their own.
func (s Settings) TOML() string {
	text := fmt.Sprintf("# Written by the owner's page. These override the configuration.\nversion = %d\n", settingsVersion)
	for _, path := range settable {
		if value, set := s[path]; len(value) == 1 {
			text += path + " = " + strconv.Quote(value[0]) + "\n"
		} else if set {
			text += path + " = " + printList(value, valueType[string]{print: strconv.Quote}) + "\n"
		}
	}
	return text
}
