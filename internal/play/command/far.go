package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
)

// FarNews is what a host has heard from a far player: an order, or else a change in his presence.
type FarNews struct {
	far.Order // a Revision of 0 answers whichever is current
	Presence  far.Presence
}

// HostNews is what a guest has heard from its host.
type HostNews struct {
	Invitation string
	State      *far.State // nil if the host has stopped answering
}

// withFarNews reads what follows "far": a move, a verb or a presence, and perhaps side=SIDE and revision=N.
func (c Command) withFarNews(args []string) (_ Command, err error) {
	var said []string
	for _, word := range args {
		switch key, value, _ := strings.Cut(strings.ToLower(word), "="); key {
		case "side":
			c, err = c.withSide(value)
		case "revision":
			if c.Far.Revision, err = strconv.Atoi(value); err != nil || c.Far.Revision < 1 {
				err = fmt.Errorf("%.20q is not a revision: write a whole number from 1, or leave it out", value)
			}
		default:
			said = append(said, word)
		}
		if err != nil {
			return c, err
		}
	}
	text := strings.Join(said, " ")
	switch word := strings.ToLower(text); {
	case word == "" || far.Verb(word) == far.Move:
		return c, errors.New("do far needs the far player's move, as in do far 23-19, or a word such as spin or resign")
	case strings.ContainsFunc(text, func(r rune) bool { return r == '#' || !houserules.Printable(r) }):
		return c, fmt.Errorf("%.20q is not a move: write it in the game's notation", text)
	case slices.Contains(far.Verbs, far.Verb(word)):
		c.Far.Verb = far.Verb(word)
	case slices.Contains(far.Presences, far.Presence(word)):
		c.Far.Presence = far.Presence(word)
	default:
		c.Far.Verb, c.Far.Move = far.Move, text
	}
	return c, nil
}

func (c Command) farText() string {
	said := c.Far.Move
	if c.Far.Verb != far.Move {
		said = string(c.Far.Verb) + string(c.Far.Presence)
	}
	text := "far " + said
	if c.Side != "" {
		text += " side=" + c.Side
	}
	if c.Far.Revision > 0 {
		text += " revision=" + strconv.Itoa(c.Far.Revision)
	}
	return text
}

// withHostNews reads an invitation, and then "away" or the host's state as JSON.
func (c Command) withHostNews(invitation, said string) (_ Command, err error) {
	if c.Host.Invitation, err = parseInvitation(invitation); err != nil || strings.EqualFold(said, string(far.Away)) {
		return c, err
	}
	c.Host.State = new(far.State)
	if err := json.Unmarshal([]byte(said), c.Host.State); err != nil {
		return c, fmt.Errorf("do host takes away, or a state as run --record writes it: %q", err)
	}
	return c, nil
}

func (c Command) hostText() string {
	said := []byte(far.Away)
	if c.Host.State != nil {
		said, _ = json.Marshal(c.Host.State) // it is strings, numbers and lists of them
	}
	return "host " + c.Host.Invitation + " " + changedByATrace.ReplaceAllStringFunc(string(said), escapeForJSON)
}

// changedByATrace matches what would begin a comment there, or be read as one space.
var changedByATrace = regexp.MustCompile(`[#\x{85}\p{Z}]+`)

func escapeForJSON(text string) (escaped string) {
	if text == " " {
		return text
	}
	for _, r := range text {
		escaped += fmt.Sprintf(`\u%04x`, r)
	}
	return escaped
}

var invitationPattern = regexp.MustCompile(`^[a-z0-9]{0,32}$`)

func parseInvitation(text string) (string, error) {
	invitation := strings.ToLower(text)
	if !invitationPattern.MatchString(invitation) {
		return "", fmt.Errorf("%.20q cannot name an invitation: write up to 32 letters and digits", text)
	}
	return invitation, nil
}

// readFar reads who is far: 1 for the opponent or, in a game of more sides, a list of seats such as "north,east".
func (c *Choices) readFar(list string) error {
	wanted := sideList(list)
	if len(wanted) == 0 || slices.Equal(wanted, []string{"0"}) {
		return nil
	}
	c.Far = true
	c.form.Set("far", strings.Join(wanted, ","))
	switch {
	case c.Level > 0:
		return errors.New("a game has the computer or far players, not both: choose one")
	case slices.Equal(wanted, []string{"1"}):
		return nil
	case len(c.Game.Sides) == 2:
		return fmt.Errorf("%s has one far player at most: write far=1", c.Game.Title)
	case c.SetUp == nil && c.Position == nil:
		return errors.New("far seats must be among those that play: choose the seats too")
	}
	for _, name := range wanted {
		seated := houserules.Seated(c.Game, c.Start())
		i := slices.IndexFunc(seated, func(s engine.Side) bool { return c.Game.Sides[s].Name == name })
		if i < 0 {
			return fmt.Errorf("%.20s is far but has no seat: choose that seat too, or leave it out", name)
		}
		c.FarSides = append(c.FarSides, seated[i])
	}
	slices.Sort(c.FarSides)
	return nil
}
