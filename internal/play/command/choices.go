package command

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/engine/games"
	"parlour/internal/play/house"
	"parlour/internal/play/stored"
)

// Choices are all that players can choose for their next game. They are never changed
// once made.
type Choices struct {
	Game   *engine.Game
	Lesson bool // and no game
	Level  int  // of the computer, or 0 for a person
	Rules  house.Rules
	Names  map[engine.Side]string

	// Of a problem, or else zero.
	Position engine.Position
	Match    engine.Match
	Spin     engine.Spin

	form url.Values
}

// ParseChoices reads a form with game, and any of lesson, level, clock, strict, match,
// position and a name for each side. Its errors are for players.
func ParseChoices(form url.Values) (*Choices, error) {
	c := &Choices{Names: map[engine.Side]string{}, form: url.Values{}}
	get := func(key string) string {
		value := strings.TrimSpace(form.Get(key))
		if value != "" {
			c.form.Set(key, value)
		}
		return value
	}
	var err error
	if c.Game, err = games.Find(get("game")); err != nil {
		return nil, err
	}
	if c.Lesson = get("lesson") != ""; c.Lesson {
		return c, nil
	}
	level := get("level")
	if c.Level, err = strconv.Atoi("0" + level); err != nil || c.Level > stored.MaxLevel {
		return nil, fmt.Errorf("%.20q is not a level: choose 1 to %d, or 0 for a person", level, stored.MaxLevel)
	}
	if c.Rules.Clock, err = house.ParseClock(get("clock")); err != nil {
		return nil, err
	}
	if c.Rules.Match, err = house.ParseMatch(get("match")); err != nil {
		return nil, err
	}
	c.Rules.Strict = get("strict") != ""
	for side, player := range c.Game.Sides {
		if name, err := house.ParseName(get(player.Name)); err != nil {
			return nil, err
		} else if name != "" {
			c.Names[engine.Side(side)] = name
		}
	}
	if err := c.readPosition(get("position")); err != nil {
		return nil, err
	}
	return c, c.check()
}

func (c *Choices) readPosition(text string) (err error) {
	switch {
	case text == "":
		return nil
	case c.Game == backgammon.Game:
		c.Position, c.Match, c.Spin, err = backgammon.ParseProblem(text)
	default:
		c.Position, err = c.Game.Parse(text)
	}
	if err != nil {
		return err
	}
	if c.Match.Length > 0 {
		c.Rules.Match = c.Match.Length
	}
	return playable(c.Game, c.Position)
}

// playable refuses a position in which the game is over.
func playable(g *engine.Game, p engine.Position) error {
	_, secret := p.(engine.Secret) // whose pieces change sides
	for _, side := range house.Seated(g, p) {
		if !secret && !slices.ContainsFunc(p.Pieces(), func(piece engine.Piece) bool { return piece.Side == side }) {
			return fmt.Errorf("the game is already over in that position, as %s has no piece: give each side one", g.Sides[side].Name)
		}
	}
	if result, over := p.Result(); over {
		return fmt.Errorf("the game is already over in that position (%s): give one with a move left to make", result.Reason)
	}
	return nil
}

func (c *Choices) check() error {
	starts := c.Game.Starts
	if c.Position != nil {
		starts = []engine.Position{c.Position}
	}
	switch {
	case c.Rules.Match > house.MaxMatch:
		return fmt.Errorf("that position is from a match to %d, and the longest is to %d", c.Rules.Match, house.MaxMatch)
	case c.Rules.Match != c.Rules.For(c.Game, starts[0]).Match:
		return fmt.Errorf("%s is not played in matches: choose a single game", c.Game.Title)
	case !slices.ContainsFunc(starts, func(p engine.Position) bool { return c.Rules.For(c.Game, p).Clock == c.Rules.Clock }):
		return errors.New("a clock is for a game of two sides: choose none")
	}
	return nil
}

// String is the form that was read, as one word.
func (c *Choices) String() string { return c.form.Encode() }
