package owner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/unicode/norm"

	"parlour/internal/sys/atomicfile"
	"parlour/internal/sys/textfile"
)

// The password's file is a heading with its version, and a bcrypt hash.
const (
	passwordFile    = "password.txt"
	passwordHeading = "parlour password 1"
	shortest        = 8
	maxFile         = 4 << 10

	// maxCost keeps one damaged digit from making each sign-in take hours.
	maxCost = bcrypt.DefaultCost + 4
)

// cost takes a Pi Zero a second or two. Tests lower it.
var cost = bcrypt.DefaultCost

// ErrWeak means that a password is too short or too long.
var ErrWeak = fmt.Errorf("choose a password of %d to 72 letters; one with an accent counts as two", shortest)

// typed makes a password the same from a phone and from a terminal.
func typed(password string) []byte {
	return []byte(norm.NFC.String(strings.TrimSpace(strings.TrimPrefix(password, "\ufeff"))))
}

// SetPassword switches the page on, and signs everybody out.
func SetPassword(dir, password string) error {
	if text := typed(password); utf8.RuneCount(text) < shortest || len(text) > 72 {
		return ErrWeak
	}
	hash, err := bcrypt.GenerateFromPassword(typed(password), cost)
	if err == nil {
		err = atomicfile.Write(filepath.Join(dir, passwordFile), fmt.Appendf(nil, "%s\n%s\n", passwordHeading, hash), 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot save the password: %w", err)
	}
	return nil
}

// SwitchOff deletes the password, and reports whether there was one.
func SwitchOff(dir string) (bool, error) {
	err := os.Remove(filepath.Join(dir, passwordFile))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// readHash fails with fs.ErrNotExist if the page is off.
func readHash(dir string) (string, error) {
	text, err := textfile.ReadUpTo(filepath.Join(dir, passwordFile), maxFile)
	if err != nil {
		return "", err
	}
	return parseHash(text)
}

func parseHash(text []byte) (string, error) {
	words := strings.Fields(string(text))
	if len(text) <= maxFile && len(words) == 4 && strings.EqualFold(strings.Join(words[:3], " "), passwordHeading) {
		if cost, err := bcrypt.Cost([]byte(words[3])); err == nil && cost <= maxCost {
			return words[3], nil
		}
	}
	return "", errors.New("it is damaged, or from a newer Parlour")
}

func matches(hash, password string) bool {
	return bcrypt.CompareHashAndPassword([]byte(hash), typed(password)) == nil
}
