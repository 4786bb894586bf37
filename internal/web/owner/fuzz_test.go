package owner

import (
	"net/url"
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"parlour/internal/device/config"
)

// FuzzSettingsForm wants a form to move no wire, and the form that is then shown to
// change nothing if it is sent back.
func FuzzSettingsForm(f *testing.F) {
	reference := config.Reference()
	f.Add(formOf(&reference).Encode())
	f.Add("table.name=Caf%C3%A9&table.brightness=20&table.settle=0.65&rules.clock=5%2B3&rules.backgammon.match=7&rules.strict=true" +
		"&games=checkers&games=tousel&voice=terse&quiet=true&from=23:00&until=07:00")
	f.Add("games=touche&voice=off&voice.program=rm")
	f.Fuzz(func(t *testing.T, query string) {
		send := func(form url.Values, cfg config.Config) (config.Config, error) {
			s, err := settingsOf(form, &cfg)
			if err != nil {
				return cfg, err
			}
			return cfg.With(s)
		}
		form, _ := url.ParseQuery(query)
		cfg, err := send(form, reference)
		if err != nil {
			return
		}
		again, err := send(formOf(&cfg), cfg)
		if err != nil || len(again.SettingsUnlike(cfg)) > 0 || !cfg.SameWiring(reference) {
			t.Errorf("%q becomes %q, %v", cfg.Settings(), again.SettingsUnlike(cfg), err)
		}
	})
}

const someHash = "$2a$10$N9qo8uLOickgx2ZMRZoMyeIjZAgcfl7p92ldGxad68LJZdL17lhWy"

func TestThePasswordFileHasLimits(t *testing.T) {
	const sound = passwordHeading + "\n" + someHash + "\n"
	for text, good := range map[string]bool{
		sound: true,
		"\xfe\xff\x00" + strings.Join(strings.Split(sound, ""), "\x00"): false,
		strings.Replace(sound, "$10$", "$30$", 1):                       false,
		sound + strings.Repeat(" ", maxFile):                            false,
	} {
		if hash, err := parseHash([]byte(text)); (hash == someHash) != good || (err == nil) != good {
			t.Errorf("%.50q gives %q, %v", text, hash, err)
		}
	}
}

// FuzzPasswordFile wants only a hash that can be checked in a time that people would wait.
func FuzzPasswordFile(f *testing.F) {
	f.Add(passwordHeading + "\n" + someHash + "\n")
	f.Add("Parlour\tPassword 1\r\n\r\n" + someHash)
	f.Fuzz(func(t *testing.T, text string) {
		hash, err := parseHash([]byte(text))
		if err != nil {
			return
		}
		again, _ := parseHash([]byte(passwordHeading + "\n" + hash + "\n"))
		if cost, err := bcrypt.Cost([]byte(hash)); err != nil || cost > maxCost || again != hash || !strings.HasPrefix(hash, "$") {
			t.Errorf("%q has cost %d, %v, and is read back as %q", hash, cost, err, again)
		}
	})
}
