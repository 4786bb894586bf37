package owner

import (
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"parlour/internal/device/config"
	"parlour/internal/device/settings"
)

// openForm is the settings form as a browser would send it from the page as it is now.
func (p *phone) openForm() url.Values {
	p.t.Helper()
	form := formOf(p.Settings.Current())
	form.Set(shownField, shownOn(p.ask(home, "", 200, "Settings")))
	form.Set("token", p.token)
	return form
}

func shownOn(page string) string {
	return html.UnescapeString(regexp.MustCompile(`name="shown" value="([^"]*)"`).FindStringSubmatch(page)[1])
}

func (p *phone) change(key string, value ...string) {
	p.t.Helper()
	if err := p.Settings.Change(config.Settings{key: value}); err != nil {
		p.t.Fatal(err)
	}
}

// otherValues has a value for every setting that is not the reference table's.
var otherValues = config.Settings{
	"table.name": {"Theirs"}, "table.settle": {"2s"}, "table.sound": {"false"}, "table.invite": {"false"},
	"table.games": {"checkers", "tousel"}, "table.brightness": {"30"}, "table.quiet": {"22:00-06:00"},
	"table.players_page": {"true"}, "rules.clock": {"10m"}, "rules.strict": {"true"}, "rules.backgammon.match": {"5"},
	"voice.detail": {"full"}, "voice.mute": {"true"}, "far.enabled": {"true"}, "far.address": {"https://example.org/Den"},
}

func TestEverySettingHasALabel(t *testing.T) {
	for key := range config.Reference().Settings() {
		if labels[key] == "" || otherValues[key] == nil {
			t.Errorf("%s lacks a label, or a value in these tests", key)
		}
	}
}

func TestAnOldFormUndoesNothing(t *testing.T) {
	p := newPhone(t)
	p.signIn(password, 200, "Settings")
	for _, meanwhile := range []config.Settings{otherValues, nil} { // every setting is changed, and then changed back
		old := p.openForm()
		if err := p.Settings.Change(meanwhile); err != nil {
			t.Fatal(err)
		}
		theirs := *p.Settings.Current()
		p.ask(home+"/settings", old.Encode(), 200, "Saved")
		if undone := p.Settings.Current().SettingsUnlike(theirs); len(undone) > 0 {
			t.Error("an untouched form changed", undone)
		}
	}

	old := p.openForm()
	p.change("table.brightness", "30")
	old.Set("table.name", "Mine")
	p.ask(home+"/settings", old.Encode(), 200, "Saved")
	if got := p.Settings.Current().Table; got.Name != "Mine" || got.Brightness != 30 {
		t.Errorf("the name is %q and the brightness %d", got.Name, got.Brightness)
	}
}

func TestTwoChangesToOneSettingAreAskedAbout(t *testing.T) {
	p := newPhone(t)
	p.signIn(password, 200, "Settings")
	form := p.openForm()
	p.change("table.brightness", "30")
	p.change("rules.strict", "true")
	form.Set("table.brightness", "80")
	page := p.ask(home+"/settings", form.Encode(), 409, "the brightness is now 30")
	if p.Settings.Current().Table.Brightness != 30 || !strings.Contains(page, `value="80"`) {
		t.Error("it saved, or forgot what was typed")
	}
	form.Set(shownField, shownOn(page))
	form.Set("rules.strict", "true") // as that page has it
	p.ask(home+"/settings", form.Encode(), 200, "Saved")
	if got := p.Settings.Current(); got.Table.Brightness != 80 || !got.Rules.Strict {
		t.Error("the settings are", got.Settings())
	}
}

func TestOverridesAreListedAndUndoneOneByOne(t *testing.T) {
	p := newPhone(t)
	p.signIn(password, 200, "uses the settings of its configuration file")
	p.change("table.brightness", "30")
	p.change("table.sound", "false")
	p.ask(home, "", 200, "The brightness is <b>30</b>. <small>The configuration says 50.")

	p.editFile("[table]\nbrightness = 30")
	p.Settings.Reload()
	p.change("table.name", "Ours")
	p.ask(home, "", 200, "The brightness is <b>30</b>. <small>The configuration says the same.")

	page := p.ask(home+"/reset", "key=table.brightness&token="+p.token, 200, "The beep is <b>off</b>")
	p.editFile("[table]\nbrightness = 70")
	p.Settings.Reload()
	if strings.Contains(page, "The brightness is") || p.Settings.Current().Table.Brightness != 70 {
		t.Error("the brightness is still overridden")
	}
	p.ask(home+"/reset", "key=voice.program&token="+p.token, 400, "is not a setting")
}

func TestThePageSaysWhenTheFileIsNotInForce(t *testing.T) {
	const claim = "uses the settings of its configuration file"
	p := newPhone(t)
	p.signIn(password, 200, "Settings")
	undoAll := func(says string) {
		t.Helper()
		p.change("table.sound", "false")
		if page := p.ask(home+"/reset", "token="+p.token, 200, says); says != claim && strings.Contains(page, claim) {
			t.Errorf("it says both %q and %q", says, claim)
		}
	}
	p.editFile("[table]\nbrightnes = 30")
	undoAll("It has been edited")
	p.Settings.Reload()
	undoAll("It has a mistake")
	p.editFile("[table]\nbrightness = 30")
	p.Settings.Reload()
	undoAll(claim)

	p.change("table.sound", "false")
	if strings.Contains(p.ask(home+"?done=reset", "", 200, "The beep is"), claim) {
		t.Error("an old address makes the claim")
	}
}

func TestUnsavedSettingsAreWarnedOfUntilTheyAreSaved(t *testing.T) {
	const warning = "will be forgotten when the table is switched off"
	p := newPhone(t)
	p.signIn(password, 200, "Settings")
	obstacle := filepath.Join(p.Data, settings.FileName)
	os.Mkdir(obstacle, 0o700)
	p.ask(home+"/settings", dimmer+"&token="+p.token, 507, warning)
	os.Remove(obstacle)
	p.Settings.Reload()
	p.ask(home, "", 200, warning)

	if strings.Contains(p.ask(home+"/settings", p.openForm().Encode(), 200, "Saved"), warning) {
		t.Error("the warning stays")
	}
	if next, _ := settings.Open(p.file, p.Data, p.Log); next.Current().Table.Brightness != 20 {
		t.Error("the next start has the brightness", next.Current().Table.Brightness)
	}
}

func TestAWrongPresentPasswordIsNoSignOut(t *testing.T) {
	const form = "password=wrong&new=12345678&again=12345678"
	p := newPhone(t)
	p.signIn(password, 200, "Settings")
	stillIn := func(page string) {
		t.Helper()
		if !strings.Contains(page, "Sign out") || !strings.Contains(page, `id="password" open`) {
			t.Error("it is not the owner's page with that form open:", page)
		}
	}
	for range ownGuesses {
		stillIn(p.ask(home+"/password", form, 403, "not the present password"))
	}
	stillIn(p.ask(home+"/password", form, 429, "too many wrong passwords"))
}

func TestGamesThatCannotBeReadAreNamed(t *testing.T) {
	p := newPhone(t)
	os.WriteFile(filepath.Join(p.Data, "game-000007.txt"), []byte("rubbish\n"), 0o600)
	p.signIn(password, 200, "1 game cannot be read")
	if page := p.ask(home, "", 200, "game-000007.txt"); strings.Contains(page, "Nobody has played") {
		t.Error("it says that nobody has played")
	}
}
