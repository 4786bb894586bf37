package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/play/command"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

// This file lays out whole games on the virtual table.

// lay sets up a game. If no set-up is named and the players have already chosen that game, it uses their choices.
// During a game it only moves the pieces, and the table then asks whether to change games.
func (v *virtual) lay(form url.Values) error {
	g, err := games.Find(form.Get("game"))
	if err != nil {
		return err
	}
	o, err := v.option(g)
	if err != nil {
		return err
	}
	n, err := strconv.Atoi(cmp.Or(form.Get("setup"), "0"))
	if err != nil || n < 0 || n >= len(o.Setups) {
		return fmt.Errorf("the set-ups of %s are numbered from 0 to %d", g.Title, len(o.Setups)-1)
	}
	current := situationOf(v.View())
	if c := current.Chosen; c != nil && c.Game == g && !form.Has("setup") {
		v.layChosen(c)
		v.command(command.Command{Verb: command.Start, Game: g})
		return nil
	}
	v.laySetup(o, n)
	if !current.InPlay { // this ends any lesson or preview that the table was showing
		v.command(command.Command{Verb: command.Start, Game: g, Position: v.start})
	}
	return nil
}

// learn starts a game's lesson. followLesson then lays out its pieces.
func (v *virtual) learn(form url.Values) error {
	g, err := games.Find(form.Get("game"))
	if err == nil {
		_, err = v.option(g)
	}
	if err == nil {
		v.command(command.Command{Verb: command.Learn, Game: g})
	}
	return err
}

func (v *virtual) command(c command.Command) {
	if v.Do != nil {
		v.Do(c)
	}
}

// option finds a game among those that can be laid out, or says why it cannot be.
func (v *virtual) option(g *engine.Game) (gameOption, error) {
	i := slices.IndexFunc(v.options, func(o gameOption) bool { return o.Name == g.Name })
	switch {
	case i < 0:
		return gameOption{}, fmt.Errorf("this table does not offer %s", g.Title)
	case v.options[i].Refusal != "":
		return gameOption{}, errors.New(v.options[i].Refusal)
	}
	return v.options[i], nil
}

// laySetup replaces the pieces with a game's set-up of index n.
func (v *virtual) laySetup(o gameOption, n int) {
	v.cleared = v.View().Mat.Game
	v.layPosition(o.mat, o.Setups[n].start, o.Setups[n].start)
}

func (v *virtual) layPosition(mat placement.Placement, start, position engine.Position) {
	v.start = start
	v.pieces.lay(mat, start, position)
}

// layCurrent lays out the game or the lesson that is on the table, and reports whether there is one.
func (v *virtual) layCurrent(tableView *overview.View) bool {
	if tableView.Mat.Game == nil {
		return false
	}
	v.layPosition(tableView.Mat, tableView.Start, tableView.Position)
	return true
}

// layParked lays out the game that parkedGame finds, and reports whether there is one.
func (v *virtual) layParked(tableView *overview.View, kind *engine.Game, skip int) bool {
	p, found := parkedGame(situationOf(tableView), kind, skip)
	if found {
		v.layPosition(p.Mat, p.Start, p.Position)
	}
	return found
}

// layChosen lays out the pieces for what players have chosen.
func (v *virtual) layChosen(c *command.Choices) {
	if o, err := v.option(c.Game); err == nil {
		v.cleared = v.View().Mat.Game
		v.layPosition(o.mat, c.Start(), c.Start())
	}
}

// restore continues the parked game that is named. With no name it goes back to the game
// or the lesson in play, or else to the latest parked game.
func (v *virtual) restore(form url.Values) error {
	tableView := v.View()
	if form.Has("game") {
		c, err := parseResumption(form)
		if err != nil {
			return err
		}
		if _, isParked := parkedGame(situationOf(tableView), c.Game, c.Skip); !isParked {
			return fmt.Errorf("no game of %s is parked", c.Game.Title)
		}
		v.command(command.Command{Verb: command.Choose, Choices: c})
		v.layParked(tableView, c.Game, c.Skip)
		return nil
	}
	inPlay := situationOf(tableView).InPlay || tableView.State == situation.StateLesson
	if p, isParked := parkedGame(situationOf(tableView), nil, 0); isParked && !inPlay {
		v.command(command.Command{Verb: command.Resume, Game: p.Mat.Game})
		v.layParked(tableView, nil, 0)
	} else if !v.layCurrent(tableView) {
		return errors.New("there is no game to go back to")
	}
	return nil
}
