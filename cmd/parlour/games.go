package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"text/tabwriter"

	"parlour/engine"
	"parlour/internal/archive/export"
	"parlour/internal/archive/journal"
	"parlour/internal/play/stored"
)

// gamesCmd only reads, so it is safe beside a running daemon.
type gamesCmd struct {
	List   gamesListCmd   `cmd:"" help:"List the games played, oldest first."`
	Show   gamesShowCmd   `cmd:"" help:"Print a game's moves."`
	Export gamesExportCmd `cmd:"" help:"Write a game as PDN, .mat or JSON."`
	Review gamesReviewCmd `cmd:"" help:"Show who stood better in a finished game, and its worst moves."`
	Stats  gamesStatsCmd  `cmd:"" help:"Count the games played, by kind and by day."`
}

const dateLayout = "2006-01-02 15:04"

type gamesListCmd struct{ dataFlag }

func (c *gamesListCmd) Run(e *env) error {
	dir, files, err := c.games()
	if errors.Is(err, errNoGames) {
		e.log.Info(err.Error())
		return nil
	} else if err != nil {
		return err
	}
	const row = "%5v  %-16s  %-10s  %5v  %s\n"
	out := bufio.NewWriter(e.stdout)
	fmt.Fprintf(out, row, "ID", "DATE", "GAME", "MOVES", "RESULT")
	for _, f := range files {
		if err := e.ctx.Err(); err != nil {
			return err
		}
		if o, err := loadOutline(e, dir, f); err != nil {
			e.log.Warn(err.Error())
			fmt.Fprintf(out, row, f.ID, "-", "-", "-", "unreadable")
		} else {
			fmt.Fprintf(out, row, f.ID, o.Date.Format(dateLayout), o.Game.Name, o.Moves, outcome(o))
		}
	}
	warnOfSharedNumbers(e, files)
	return out.Flush()
}

type gamesShowCmd struct{ gameChoice }

func (c *gamesShowCmd) Run(e *env) error {
	id, g, err := c.load(e)
	if err != nil {
		return err
	}
	transcript := export.TranscriptOf(id, g)
	out := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	printHeading(out, g, transcript)
	for n, move := range transcript.Moves {
		played := strings.TrimSpace(move.Spin + "  " + move.Move)
		if move.Colours != nil {
			played += "\t" + strings.Join(move.Colours, ", ")
		}
		fmt.Fprintf(out, "%3d\t%s\t%s\n", n+1, move.Side, played)
	}
	fmt.Fprintf(out, "\nPosition: %s\nResult: %s\n", transcript.Position, outcome(g.Outline()))
	return out.Flush()
}

// printHeading prints the lines that come before a game's moves.
func printHeading(out io.Writer, g *stored.Game, t export.Transcript) {
	fmt.Fprintf(out, "Game %d: %s, %s\n", t.ID, g.Game.Title, g.Date.Format(dateLayout))
	if t.Computer.Level > 0 {
		fmt.Fprintf(out, "Computer: %s, at level %d\n", strings.Join(t.Computer.Sides, ", "), t.Computer.Level)
	}
	if len(t.Far) > 0 {
		fmt.Fprintf(out, "Far: %s\n", strings.Join(t.Far, ", "))
	}
	for side, player := range g.Game.Sides {
		if name := g.Names[engine.Side(side)]; name != "" {
			fmt.Fprintf(out, "Player: %s, %s\n", player.Name, name)
		}
	}
	if t.Rules != nil {
		fmt.Fprintf(out, "Rules: %s\n", strings.Join(t.Rules, " "))
	}
	if t.Match != nil {
		fmt.Fprintf(out, "Match: game %d, begun at %s\n", t.Match.Game, matchScore(g.Game, g.MatchAtStart))
		for _, d := range t.Match.Doubles {
			answer := "not taken"
			if d.Taken {
				answer = "taken"
			}
			fmt.Fprintf(out, "Double: by %s after move %d, %s\n", d.Side, d.After, answer)
		}
	}
	fmt.Fprintf(out, "Start: %s\n\n", t.Start)
}

type gamesExportCmd struct {
	gameChoice
	Format string `placeholder:"pdn|mat|json" help:"Default: pdn for Checkers, mat for Backgammon, else json."`
}

func (c *gamesExportCmd) Run(e *env) error {
	id, g, err := c.load(e)
	if err != nil {
		return err
	}
	format := strings.ToLower(strings.TrimPrefix(c.Format, "."))
	dir, _ := c.dir() // load has already found it
	match := export.Match(dir, id, g, func(id int) *stored.Game {
		records, _ := journal.Read(dir, id)
		other, _, _ := stored.Load(records)
		return other
	})
	var text strings.Builder
	if err := export.Write(&text, cmp.Or(format, export.Formats(g.Game)[0]), id, g, match...); err != nil {
		return badInput{err}
	}
	_, err = fmt.Fprint(e.stdout, text.String())
	return err
}

// gameChoice names one stored game.
type gameChoice struct {
	ID *int `arg:"" optional:"" help:"The game's number in 'games list'. Default: the newest."`
	dataFlag
}

// load replays the chosen game, and returns it with its number.
func (c gameChoice) load(e *env) (int, *stored.Game, error) {
	dir, files, err := c.games()
	if err != nil {
		return 0, nil, err
	}
	id := files[len(files)-1].ID
	if c.ID != nil {
		id = *c.ID
	}
	files = slices.DeleteFunc(files, func(f journal.File) bool { return f.ID != id })
	if len(files) == 0 {
		return 0, nil, badInput{fmt.Errorf("there is no game %d in %s: see parlour games list", id, dir)}
	}
	warnOfSharedNumbers(e, files)
	g, err := loadGame(e, dir, files[0])
	return id, g, err
}

// warnOfSharedNumbers warns of each file that cannot be chosen, because an earlier file has the same number.
func warnOfSharedNumbers(e *env, files []journal.File) {
	var first journal.File
	for _, f := range files {
		if f.ID != first.ID {
			first = f
			continue
		}
		e.log.Warn(fmt.Sprintf("game %d is %s, and %s has the same number: "+
			"to show or export that one, rename it to a free number", f.ID, first.Name, f.Name))
	}
}

var errNoGames = errors.New("there are no games")

// games returns the data folder and its games. It fails with errNoGames if there are none.
func (f dataFlag) games() (dir string, files []journal.File, err error) {
	if dir, err = f.dir(); err != nil {
		return "", nil, err
	}
	files, err = journal.Files(dir)
	switch {
	case errors.Is(err, fs.ErrPermission):
		err = fmt.Errorf("%w: run this with sudo", err)
	case err != nil:
		err = badInput{fmt.Errorf("%w: give --data the folder of games", err)}
	case len(files) == 0 && f.Data == "":
		err = badInput{fmt.Errorf("%w in %s: for those of the installed service, add --data %s", errNoGames, dir, serviceData)}
	case len(files) == 0:
		err = badInput{fmt.Errorf("%w in %s", errNoGames, dir)}
	}
	return dir, files, err
}

// loadGame replays the good part of a game, and warns if that is not all of it.
func loadGame(e *env, dir string, f journal.File) (*stored.Game, error) {
	records, readErr := f.Read(dir)
	g, good, _ := stored.Load(records) // its error may quote a secret
	return g, reportDamage(e, dir, f, readErr, good, len(records))
}

// loadOutline is like loadGame, but much faster, because it does not replay the moves.
func loadOutline(e *env, dir string, f journal.File) (stored.Outline, error) {
	records, readErr := f.Read(dir)
	o, good := stored.LoadOutline(records)
	return o, reportDamage(e, dir, f, readErr, good, len(records))
}

// reportDamage takes the error from reading a file, and how many of the records read make sense. It fails if none
// does, and logs a warning if some of the game is lost.
func reportDamage(e *env, dir string, f journal.File, readErr error, good, read int) error {
	cause := readErr
	switch {
	case read == 0 && readErr != nil:
		return readErr
	case good == 0:
		return fmt.Errorf("game %d in %s does not begin as any game that this Parlour knows", f.ID, dir)
	case good < read:
		cause = fmt.Errorf("record %d does not follow from those before it", good+1)
	}
	if cause != nil {
		e.log.Warn("only the first part of this game can be read", "game", f.ID, "cause", cause)
	}
	return nil
}

// outcome says how a game ended, as in "white won: no moves".
func outcome(o stored.Outline) string {
	switch o.Winner {
	case "":
		if o.Parked {
			return "not ended: parked"
		}
		return "not ended"
	case stored.Unfinished:
		return "unfinished: " + o.Reason
	case stored.Draw:
		return "draw: " + o.Reason
	}
	if o.Points > 0 {
		return fmt.Sprintf("%s won %d: %s (%s)", o.Winner, o.Points, o.Reason, matchScore(o.Game, o.Match))
	}
	return o.Winner + " won: " + o.Reason
}

func matchScore(g *engine.Game, m engine.Match) string {
	return fmt.Sprintf("%s %d, %s %d, to %d", g.Sides[0].Name, m.Score[0], g.Sides[1].Name, m.Score[1], m.Length)
}
