package settings

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
	tb.Remember()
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

func TestACopyThatAnEditorHasSavedIsStillGood(t *testing.T) {
	tb := newTable(t, "[table]\nbrightness = 30")
	kept, _ := os.ReadFile(tb.base.copy)
	os.WriteFile(tb.base.copy, []byte("\ufeff"+strings.ReplaceAll(string(kept), "\n", " \r\n")), 0o600)
	os.Remove(tb.path)
	tb.restart()
	tb.has(30, "no such file")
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
	tb.FindLate()
	tb.has(20, "")
}
