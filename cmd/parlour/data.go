package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// serviceData is the data folder of the installed service.
const serviceData = "/var/lib/parlour"

// dataFlag is the flag of every command that keeps games or calibration.
type dataFlag struct {
	Data string `placeholder:"DIR" help:"Where games and the calibration are kept. Default: $$STATE_DIRECTORY, else parlour under the user's XDG state folder."`
}

func (f dataFlag) dir() (string, error) {
	systemd, _, _ := strings.Cut(os.Getenv("STATE_DIRECTORY"), ":") // systemd may give a list
	if dir := cmp.Or(f.Data, systemd); dir != "" {
		return dir, nil
	}
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "parlour"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", badInput{errors.New("there is no home folder to keep games in: give --data DIR")}
	}
	return filepath.Join(home, ".local", "state", "parlour"), nil
}
