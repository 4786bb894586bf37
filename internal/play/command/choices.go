package command

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/engine/games"
	"parlour/internal/play/houserules"
	"parlour/internal/play/stored"
)

// Choices are all that players can choose for their next game. They are never changed
// once made.
type Choices struct {
	Game   *engine.Game // nil only with Join
	Lesson bool         // its lesson is wanted, and not a game
	Resume bool         // its parked game is wanted, and not a new one
	Skip   int          // with Resume, how many later parked games of its kind to pass over
	Level  int          // the computer's level, or 0 for a person
	Rules  houserules.Rules
	Names  map[engine.Side]string

	Far      bool          // the opponent is far
	FarSides []engine.Side // or just these seats are, in a game of more than two

	// Invitation names the far game: the new one or, with Resume, Join or ShowLinks, the one that is meant.
	Invitation string
	Join       bool // the table is to be the guest of the link that it has been given under that name
	ShowLinks  bool // nothing is wanted but leave to see the game's links again

	// SetUp is the usual start that has the seats that were chosen, or nil.
	SetUp engine.Position

	// These are zero unless the players gave a position.
	Position engine.Position
	Match    engine.Match
	Spin     engine.Spin

	form url.Values // the fields that were read, for String
}

// ParseChoices reads a form with game, and any of lesson, resume, skip, level, clock, strict,
// match, seats, far, invitation, position and a name for each side. Or it has just join, or game
// and links, each of which is an invitation. Its errors are for players.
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
	join, links := get("join"), get("links")
	c.Join, c.ShowLinks = join != "", join == "" && links != ""
	if c.Invitation, err = parseInvitation(cmp.Or(join, links, get("invitation"))); err != nil {
		return nil, err
	}
	if c.Join {
		return c, nil
	}
	if c.Game, err = games.Find(get("game")); err != nil {
		return nil, err
	}
	if c.ShowLinks {
		return c, nil
	}
	c.Lesson, c.Resume = get("lesson") != "", get("resume") != ""
	if c.Resume {
		skip := get("skip")
		if c.Skip, err = strconv.Atoi("0" + skip); err != nil {
			return nil, fmt.Errorf("%.20q is not a number of parked games to skip: give 0 for the latest", skip)
		}
	}
	if c.Lesson || c.Resume {
		return c, nil
	}
	level := get("level")
	c.Level, err = strconv.Atoi("0" + level) // the zero makes an empty level valid, and a signed one invalid
	if err != nil || c.Level > stored.MaxLevel {
		return nil, fmt.Errorf("%.20q is not a level: choose 1 to %d, or 0 for a person", level, stored.MaxLevel)
	}
	if c.Rules.Clock, err = houserules.ParseClock(get("clock")); err != nil {
		return nil, err
	}
	if c.Rules.Match, err = houserules.ParseMatch(get("match")); err != nil {
		return nil, err
	}
	c.Rules.Strict = get("strict") != ""
	for side, player := range c.Game.Sides {
		if name, err := houserules.ParseName(get(player.Name)); err != nil {
			return nil, err
		} else if name != "" {
			c.Names[engine.Side(side)] = name
		}
	}
	if err := c.readPosition(get("position")); err != nil {
		return nil, err
	}
	if err := c.readSeats(strings.Join(form["seats"], ",")); err != nil {
		return nil, err
	}
	if err := c.readFar(strings.Join(form["far"], ",")); err != nil {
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
		c.Position, err = parsePosition(c.Game, text)
	}
	if err != nil {
		return err
	}
	if c.Match.Length > 0 {
		c.Rules.Match = c.Match.Length
	}
	return checkNotOver(c.Game, c.Position)
}

// readSeats finds the set-up for a list of sides such as "south,north".
func (c *Choices) readSeats(list string) error {
	wanted := sideList(list)
	if len(wanted) == 0 {
		return nil
	}
	if c.Position != nil {
		return errors.New("a position says who plays: choose a position or the seats, not both")
	}
	i := slices.IndexFunc(c.Game.Starts, func(start engine.Position) bool { return slices.Equal(seatNames(c.Game, start), wanted) })
	if i < 0 {
		return fmt.Errorf("%s cannot be played from the seats %.40q: choose at least two of its sides", c.Game.Title, list)
	}
	for side, player := range c.Game.Sides {
		if c.Names[engine.Side(side)] != "" && !slices.Contains(wanted, player.Name) {
			return fmt.Errorf("%s has a name but no seat: choose that seat too, or leave the name out", player.Name)
		}
	}
	c.SetUp = c.Game.Starts[i]
	c.form.Set("seats", strings.Join(wanted, ","))
	return nil
}

// sideList reads names such as "south,north", and puts them in alphabetical order.
func sideList(list string) []string {
	names := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	slices.Sort(names)
	return slices.Compact(names)
}

// seatNames lists the sides that take part, in alphabetical order.
func seatNames(g *engine.Game, start engine.Position) (names []string) {
	for _, side := range houserules.Seated(g, start) {
		names = append(names, g.Sides[side].Name)
	}
	slices.Sort(names)
	return names
}

// checkNotOver refuses a position in which the game is over.
func checkNotOver(g *engine.Game, p engine.Position) error {
	_, secret := p.(engine.Secret) // Touché's pawns change colour, so a side may have none
	for _, side := range houserules.Seated(g, p) {
		if !secret && !slices.ContainsFunc(p.Pieces(), func(piece engine.Piece) bool { return piece.Side == side }) {
			return fmt.Errorf("the game is already over in that position, as %s has no piece: give each side one", g.Sides[side].Name)
		}
	}
	if houserules.NeedsSecret(g, p) { // it will be given one with which play can go on
		return nil
	}
	if result, over := p.Result(); over {
		return fmt.Errorf("the game is already over in that position (%s): give one with a move left to make", result.Reason)
	}
	return nil
}

// check refuses rules that the chosen game cannot have.
func (c *Choices) check() error {
	starts := c.Game.Starts
	if given := cmp.Or(c.Position, c.SetUp); given != nil {
		starts = []engine.Position{given}
	}
	switch {
	case c.Rules.Match > houserules.MaxMatch:
		return fmt.Errorf("that position is from a match to %d, and the longest is to %d", c.Rules.Match, houserules.MaxMatch)
	case c.Rules.Match != c.Rules.For(c.Game, starts[0]).Match:
		return fmt.Errorf("%s is not played in matches: choose a single game", c.Game.Title)
	case !slices.ContainsFunc(starts, func(p engine.Position) bool { return c.Rules.For(c.Game, p).Clock == c.Rules.Clock }):
		return errors.New("a clock is for a game of two sides: choose none")
	}
	return nil
}

// Start is the position that the pieces are to be set up in.
func (c *Choices) Start() engine.Position { return cmp.Or(c.Position, c.SetUp, c.Game.Starts[0]) }

// GivesSecret reports whether the position names what the game hides from its players.
func (c *Choices) GivesSecret() bool { return c.Position != engine.Public(c.Position) }

// WithoutSecret is the same choices, but leaves any secret for the table to shuffle.
func (c *Choices) WithoutSecret() *Choices {
	if !c.GivesSecret() {
		return c
	}
	public := *c
	public.form = maps.Clone(c.form)
	public.form.Set("position", engine.Public(c.Position).String())
	public.Position, _ = parsePosition(c.Game, public.form.Get("position")) // it was read with its secret
	return &public
}

// String is the form that was read, as one word.
func (c *Choices) String() string { return c.form.Encode() }
