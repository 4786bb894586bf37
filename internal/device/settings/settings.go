// Package settings keeps the configuration that is in force: the file that describes
// the table, overlaid with what the owner's page has changed. A mistake in either
// leaves the last good one in force, and is a fault.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/internal/sys/cure"
)

// FileName is the file in the data folder that the owner's page writes.
const FileName = "settings.toml"

// Keeper is safe for concurrent use. Current and Fault never wait.
type Keeper struct {
	current atomic.Pointer[config.Config]
	fault   atomic.Pointer[hw.Fault]
	log     *slog.Logger

	mu      sync.Mutex
	base    guardedFile[config.Config]   // the configuration file
	changes guardedFile[config.Settings] // what the owner's page has changed
	unsaved error                        // why the changes in force are not on the disk, or nil
	next    chan struct{}                // is closed at the next change
}

// Open reads the configuration at path, as config.Load does, and the settings in
// the data folder. It fails if the configuration is bad and has never been good.
func Open(path, dir string, log *slog.Logger) (*Keeper, error) {
	name, _ := filepath.Abs(cmp.Or(path, config.DefaultPath))
	settingsPath := filepath.Join(dir, FileName)
	k := &Keeper{
		log: log, next: make(chan struct{}),
		base: guardedFile[config.Config]{
			name: name, copyPath: filepath.Join(dir, "last-good-configuration.toml"),
			read:  func() ([]byte, error) { return config.Read(path) },
			parse: func(text []byte) (config.Config, error) { return config.Parse(cmp.Or(path, name), text) },
		},
		changes: guardedFile[config.Settings]{
			name: FileName, copyPath: filepath.Join(dir, "last-good-settings.toml"),
			read:  func() ([]byte, error) { return readSettings(settingsPath) },
			parse: func(text []byte) (config.Settings, error) { return config.ParseSettings(settingsPath, text) },
		},
	}
	k.base.load()
	if !k.base.loaded {
		return nil, k.base.err
	}
	k.changes.load()
	k.publishAndLog()
	return k, nil
}

// readSettings reads the settings file. A data folder that cannot be read counts as having no settings, because the
// journal already reports that fault.
func readSettings(path string) ([]byte, error) {
	if _, err := os.Lstat(path); err != nil {
		return []byte(config.Settings{}.TOML()), nil
	}
	text, err := config.Read(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%w: %s", cause, cure.GiveFile)
	}
	return text, err
}

// Current is the configuration in force. It is a new pointer after anything that may have changed it.
func (k *Keeper) Current() *config.Config { return k.current.Load() }

// NextChange returns a channel that is closed when Current next changes.
func (k *Keeper) NextChange() <-chan struct{} {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.next
}

// Amend has the configuration file read, from now on, as if it held some settings. The owner's page still overrides them.
func (k *Keeper) Amend(s config.Settings) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	parse := k.base.parse
	k.base.parse = func(text []byte) (config.Config, error) {
		cfg, err := parse(text)
		if err != nil {
			return cfg, err
		}
		return cfg.With(s)
	}
	defer k.publish()
	return k.base.use(k.base.text)
}

// Fault is what is wrong with the files, or nil.
func (k *Keeper) Fault() *hw.Fault { return k.fault.Load() }

// Reload reads both files again. Changes that could not be saved stay in force.
func (k *Keeper) Reload() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.base.load()
	if k.unsaved == nil {
		k.changes.load()
	}
	k.publishAndLog()
}

// LoadLateSettings reads the settings of a data folder that could not be read before. It does nothing if there are settings in
// force already, because the owner may have made them in the meantime.
func (k *Keeper) LoadLateSettings() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.changes.value) == 0 && k.unsaved == nil {
		k.changes.load()
		k.publish()
	}
}

// Texts are the two files as they are in force.
func (k *Keeper) Texts() (configuration, settings string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return string(k.base.text), cmp.Or(string(k.changes.text), config.Settings{}.TOML())
}

// Refuse goes back to the last good configuration, because the table cannot work with this one. It reports false if
// there is no other to go back to, as when the copy is what is in force already.
func (k *Keeper) Refuse(why error) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.base.err != nil || !k.base.useCopy() {
		return false
	}
	k.base.err = fmt.Errorf("%s: %w", k.base.name, why)
	k.publish()
	return true
}

// SaveLastGood makes what is in force the last good configuration. It waits for the disk.
func (k *Keeper) SaveLastGood() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := errors.Join(k.base.saveCopy(), k.changes.saveCopy()); err != nil {
		k.log.Warn("no copy of the configuration is kept for the day that it has a mistake: " + err.Error())
	}
}

// publishAndLog also logs what someone who has just edited the file should know.
func (k *Keeper) publishAndLog() {
	k.publish()
	for _, warning := range k.base.value.Warnings {
		k.log.Warn(warning)
	}
	if keys := slices.Sorted(maps.Keys(k.changes.value)); len(keys) > 0 {
		k.log.Info("the owner's page overrides the configuration", "keys", strings.Join(keys, ", "))
	}
}

// publish updates what Current and Fault return.
func (k *Keeper) publish() {
	cfg, err := k.base.value.With(k.changes.value)
	if err != nil {
		cfg = k.base.value
	}
	k.current.Store(&cfg)
	var fault *hw.Fault
	if err = errors.Join(k.base.err, k.changes.err, err); err != nil {
		fault = &hw.Fault{Area: hw.SettingsArea, Part: "settings", Message: fmt.Sprintf(
			"settings: %v. The last good ones stay in force. "+cure.Reload,
			strings.ReplaceAll(err.Error(), "\n", ". "))}
	}
	k.fault.Store(fault)
	close(k.next)
	k.next = make(chan struct{})
}
