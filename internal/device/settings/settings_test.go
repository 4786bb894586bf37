package settings

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"parlour/internal/device/config"
)

type table struct {
	*Keeper
	t         *testing.T
	path, dir string
}

func newTable(t *testing.T, text string) *table {
	tb := &table{t: t, path: filepath.Join(t.TempDir(), "parlour.toml"), dir: filepath.Join(t.TempDir(), "data")}
	os.WriteFile(tb.path, []byte(text), 0o600)
	tb.restart()
	return tb
}

func (tb *table) restart() {
	tb.t.Helper()
	var err error
	if tb.Keeper, err = Open(tb.path, tb.dir, slog.New(slog.DiscardHandler)); err != nil {
		tb.t.Fatal(err)
	}
	tb.SaveLastGood()
}

func (tb *table) has(brightness int, fault string) {
	tb.t.Helper()
	f := tb.Fault()
	if got := tb.Current().Table.Brightness; got != brightness || (f == nil) != (fault == "") || f != nil && !strings.Contains(f.Message, fault) {
		tb.t.Fatalf("the brightness is %d and the fault %v, want %d and %q", got, f, brightness, fault)
	}
}

func TestVersion1IsRead(t *testing.T) {
	k, err := Open(os.DevNull, "testdata/v1", slog.New(slog.DiscardHandler))
	if err != nil || k.Fault() != nil {
		t.Fatal(err, k.Fault())
	}
	if got := k.Current().Table; got.Name != "Joe’s Café" || got.Sound || len(got.Games) != 2 || got.Brightness != 30 || got.Quiet.String() != "23:00-07:00" {
		t.Errorf("%+v", got)
	}
}

func TestABadEditLeavesTheLastGoodConfiguration(t *testing.T) {
	tb := newTable(t, "[table]\nbrightness = 30")
	os.WriteFile(tb.path, []byte("[table]\nbrightnes = 70"), 0o600)
	tb.Reload()
	tb.has(30, "line 2: unknown key")
	tb.restart()
	tb.has(30, "line 2: unknown key")
	os.Remove(tb.path)
	tb.restart()
	tb.has(30, "no such file")
	os.WriteFile(tb.path, []byte("[table]\nbrightness = 70"), 0o600)
	tb.Reload()
	tb.has(70, "")

	if _, err := Open(tb.path+".other", tb.dir, tb.log); err == nil {
		t.Error("the copy of one file stood in for another")
	}
}

func TestTheCopyHoldsWhatTheUserWrote(t *testing.T) {
	const text = "[table]\r\nbrightness = 30\r\nname = \"Zoë’s “Den”\""
	for _, saved := range []string{text, "\ufeff" + text, asUTF16(text)} {
		tb := newTable(t, saved)
		os.Remove(tb.path)
		tb.restart()
		tb.has(30, "no such file")
		if name := tb.Current().Table.Name; name != "Zoë’s “Den”" {
			t.Errorf("%q gives the name %q", saved, name)
		}
	}
}

func TestCopiesOfVersion1AreReadThoughTheyAreNotTOML(t *testing.T) {
	const text = "[table]\rname = “Den”\r\nbrightness\u00a0= 30\u200b\nsound = False\n[reed.cell]\ngap = 0,6 cm # café\n\x1a"
	const changes = "version = 1\ntable.quiet = ‘23:00-07:00’\n"
	for _, saved := range []string{text, asUTF16(text), strings.ReplaceAll(text, "é", "\xe9")} {
		tb := newTable(t, "")
		os.WriteFile(tb.path, []byte(saved), 0o600)
		os.WriteFile(tb.base.copyPath, fmt.Appendf(nil, "# parlour last-good 1 of %q\n%s", tb.path, saved), 0o600)
		os.WriteFile(filepath.Join(tb.dir, FileName), []byte(changes), 0o600)
		os.WriteFile(tb.changes.copyPath, []byte("# parlour last-good 1 of \"settings.toml\"\n"+changes), 0o600)
		for range 2 { // the first start saves the copies in the present version
			tb.restart()
			tb.has(30, "line 1: a line ends in a carriage return")
			got := tb.Current()
			if got.Table.Name != "Den" || got.Table.Sound || got.Reed.Build.Gap != 6 || got.Table.Quiet.String() != "23:00-07:00" {
				t.Errorf("%q gives %+v and %+v", saved, got.Table, got.Reed.Build)
			}
		}
	}
}

func asUTF16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestAConfigurationThatCannotWorkIsRefused(t *testing.T) {
	tb := newTable(t, "[table]\nbrightness = 30")
	if tb.Refuse(errors.New("too large")) {
		t.Error("it went back to the same one")
	}
	os.WriteFile(tb.path, []byte("[table]\nbrightness = 70"), 0o600)
	tb.Reload()
	tb.Refuse(errors.New("too large"))
	tb.has(30, "too large")
}

func TestChangesOverrideOnlyWhatTheyChange(t *testing.T) {
	tb := newTable(t, "[table]\nbrightness = 30")
	if err := tb.Change(config.Settings{"table.brightness": {"30"}, "table.name": {"Ours"}}); err != nil {
		t.Fatal(err)
	}
	os.WriteFile(tb.path, []byte("[table]\nbrightness = 70\nname = 'Theirs'"), 0o600)
	tb.restart()
	if tb.has(70, ""); tb.Current().Table.Name != "Ours" {
		t.Error("the name is", tb.Current().Table.Name)
	}
	if err := tb.Change(config.Settings{"table.brightness": {"0"}, "table.name": {"Lost"}}); err == nil || tb.Current().Table.Name != "Ours" {
		t.Error("a bad change gave", err)
	}
	tb.Change(nil)
	if tb.restart(); tb.Current().Table.Name != "Theirs" {
		t.Error("the name is", tb.Current().Table.Name)
	}
}

func TestDamagedSettingsAreKept(t *testing.T) {
	tb := newTable(t, "")
	tb.Change(config.Settings{"table.brightness": {"20"}})
	own := filepath.Join(tb.dir, FileName)
	os.WriteFile(own, []byte("version = 7"), 0o600)
	tb.restart()
	tb.has(20, "newer Parlour")
	tb.Change(config.Settings{"table.brightness": {"25"}})
	tb.restart()
	tb.has(25, "")
	if kept, _ := os.ReadFile(own + ".refused"); string(kept) != "version = 7" {
		t.Errorf("kept %q", kept)
	}
}

func TestAFolderThatComesLate(t *testing.T) {
	tb := newTable(t, "")
	tb.Change(config.Settings{"table.brightness": {"20"}})
	os.Rename(tb.dir, tb.dir+".away")
	os.WriteFile(tb.dir, nil, 0o600)
	tb.restart()
	tb.has(50, "")
	if err := tb.Change(config.Settings{"table.brightness": {"60"}}); !errors.Is(err, ErrUnsaved) {
		t.Error("an unsaved change gave", err)
	}
	tb.has(60, "")
	tb.restart()
	os.Remove(tb.dir)
	os.Rename(tb.dir+".away", tb.dir)
	tb.LoadLateSettings()
	tb.has(20, "")
}
