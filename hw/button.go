package hw

import (
	"fmt"
	"slices"
	"strings"
)

// Button is one of the three buttons.
type Button uint8

// The buttons.
const (
	OK Button = iota
	Next
	Back
)

var buttonNames = []string{"ok", "next", "back"}

func (b Button) String() string { return buttonNames[b] }

// ParseButton reads a button's name, in any letter case.
func ParseButton(text string) (Button, error) {
	if b := slices.Index(buttonNames, strings.ToLower(text)); b >= 0 {
		return Button(b), nil
	}
	return 0, fmt.Errorf("%.20q is not a button: write ok, next or back", text)
}
