package links

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

// sample is what testdata/version1.json holds.
var sample = []Invitation{
	{
		ID: "k3vq7tzmd2ha", Begun: true,
		Links:   []Link{{"north", "NORTHNORTHNORTHNORTHNORTH2"}, {"east", "EASTEASTEASTEASTEASTEAST33"}},
		Choices: "far=east%2Cnorth&game=tousel&invitation=k3vq7tzmd2ha&seats=east%2Cnorth%2Csouth",
	},
	{ID: "w5c6pj4xr2be", Links: []Link{{Secret: "GUESTGUESTGUESTGUESTGUEST4"}}, Host: "https://table.example/games/far/"},
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// folderWith returns a data folder whose file of links has some text.
func folderWith(t *testing.T, text string) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, FileName), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func put(t *testing.T, f *File, invitation Invitation, inUse ...string) {
	t.Helper()
	if err := f.Put(invitation, inUse); err != nil {
		t.Fatal(err)
	}
}

func has(t *testing.T, f *File, id string) bool {
	t.Helper()
	_, found, err := f.Get(id)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func inUTF16(text string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestVersion1OpensHoweverItWasSaved(t *testing.T) {
	clean := readFile(t, "testdata/version1.json")
	for name, text := range map[string]string{
		"as written":           clean,
		"CRLF":                 strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte order mark":      "\ufeff" + clean,
		"UTF-16":               inUTF16(clean),
		"tabs and blank lines": strings.ReplaceAll(clean, "\n ", "\n\n\t"),
	} {
		f := Open(folderWith(t, text))
		for _, want := range sample {
			if got, _, err := f.Get(want.ID); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v, %v", name, got, err)
			}
		}
	}
}

func TestTheFileIsWrittenAsVersion1ForItsOwnerAlone(t *testing.T) {
	dir := t.TempDir()
	f := Open(dir)
	for _, invitation := range sample {
		put(t, f, invitation)
	}
	path := filepath.Join(dir, FileName)
	if got := readFile(t, path); got != readFile(t, "testdata/version1.json") {
		t.Errorf("it is\n%s", got)
	}
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}

func TestAFileThatCannotBeReadIsKeptAndNotQuoted(t *testing.T) {
	clean := readFile(t, "testdata/version1.json")
	for name, c := range map[string]struct{ text, cause string }{
		"empty":           {"", "is damaged"},
		"cut short":       {clean[:len(clean)/2], "is damaged"},
		"a bare secret":   {strings.Replace(clean, `"NORTHNORTHNORTHNORTHNORTH2"`, "NORTHNORTHNORTHNORTHNORTH2", 1), "is damaged"},
		"no version":      {strings.Replace(clean, `"version": 1,`, "", 1), "is damaged"},
		"too long":        {strings.Repeat(" ", maxBytes) + clean, "is damaged"},
		"a later version": {strings.Replace(clean, `"version": 1`, `"version": 2`, 1), "a later release: update Parlour"},
		"a later shape":   {`{"version": 2, "invitations": {"NORTHNORTHNORTHNORTHNORTH2": 1}}`, "a later release: update Parlour"},
	} {
		dir := folderWith(t, c.text)
		f := Open(dir)
		_, _, readErr := f.Get(sample[0].ID)
		for _, err := range []error{readErr, f.Put(sample[1], nil)} {
			if err == nil || !strings.Contains(err.Error(), c.cause) || strings.Contains(err.Error(), "NORTH") {
				t.Errorf("%s: the error is %v", name, err)
			}
		}
		if readFile(t, filepath.Join(dir, FileName)) != c.text {
			t.Errorf("%s: it has been overwritten", name)
		}

		os.Remove(filepath.Join(dir, FileName)) // the cure needs no restart
		put(t, f, sample[1])
	}
}

func TestAFolderThatComesLateIsRead(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "games")
	f := Open(dir)
	if has(t, f, sample[0].ID) {
		t.Fatal("a missing folder has links")
	}
	put(t, Open(dir), sample[0])
	if !has(t, f, sample[0].ID) {
		t.Error("it was not looked at again")
	}
}

func TestTheOldestAreForgottenUnlessInUse(t *testing.T) {
	dir := t.TempDir()
	f := Open(dir)
	const extra = 4
	for n := range mostKept + extra {
		put(t, f, Invitation{ID: fmt.Sprint(n)}, "1")
	}
	f = Open(dir)
	for n := range mostKept + extra {
		if want := n == 1 || n >= extra; has(t, f, fmt.Sprint(n)) != want {
			t.Errorf("invitation %d: kept should be %t", n, want)
		}
	}
	put(t, f, Invitation{ID: "next"})
	if has(t, f, "1") {
		t.Error("one that is no longer in use is kept for ever")
	}
}

func TestEachSeatHasOneSecretOfItsOwn(t *testing.T) {
	var invitation Invitation
	north, east := invitation.LinkFor("north"), invitation.LinkFor("east")
	if north.Secret == east.Secret || invitation.LinkFor("north") != north {
		t.Errorf("the links are %v", invitation.Links)
	}
	if secret, wellFormed := ReadSecret(east.Secret); !wellFormed || secret != east.Secret {
		t.Errorf("%s is read as %s, %t", east.Secret, secret, wellFormed)
	}
	if got, _ := invitation.LinkWith(east.Secret); got != east {
		t.Errorf("east's secret finds %v", got)
	}
	invitation.Links = append(invitation.Links, Link{Seat: "west"})
	for _, wrong := range []string{"", east.Secret[:25], east.Secret + "A"} {
		if _, found := invitation.LinkWith(wrong); found {
			t.Errorf("%q finds a link", wrong)
		}
	}
}
