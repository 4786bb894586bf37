package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestConfigCheckSaysWhichGamesAreOffered(t *testing.T) {
	var out strings.Builder
	if err := (configCheckCmd{}).Run(&env{stdout: &out, configFile: "../../deploy/examples/gpio-8x8.toml"}); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"hall board +left out",
		"checkers +offered",
		"bunkerhill +offered",
		"touche +offered, .* shapes are not checked",
		"backgammon +not offered: .* needs 13 files",
	} {
		if !regexp.MustCompile("(?m)^" + line).MatchString(out.String()) {
			t.Errorf("no %q in:\n%s", line, &out)
		}
	}
}

func TestConfigCheckSaysWhenNoGameIsOffered(t *testing.T) {
	path := filepath.Join(t.TempDir(), "small.toml")
	os.WriteFile(path, []byte("[hall]\nfiles = 2"), 0o600)
	var out strings.Builder
	if err := (configCheckCmd{}).Run(&env{stdout: &out, configFile: path}); err != nil || !strings.Contains(out.String(), "No game is offered") {
		t.Error(&out, err)
	}
}

func TestABadConfigurationIsBadInput(t *testing.T) {
	for _, path := range []string{"no-such.toml", "config.go"} {
		if _, err := (&env{configFile: path}).config(); !errors.As(err, new(badInput)) {
			t.Errorf("%s gives %v", path, err)
		}
	}
}
