package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"parlour/engine"
)

// playerScript runs in GNU Backgammon, which plays at 0-ply. Each question is a position ID
// and numbers for the spin and the match. It prints the ID after the best play, or
// with no spin whether to double and whether to take.
const playerScript = `
import gnubg, sys
print("ready", flush=True)
for line in sys.stdin:
    position, *numbers = line.split()
    a, b, turn, length, white, black, crawford, cube, owner = map(int, numbers)
    board = gnubg.positionfromid(position)
    match = gnubg.cubeinfo(cube, owner, turn, length, (white, black), crawford, 0)
    no_lookahead = gnubg.evalcontext(int(length > 1), 0, 1, 0, 0.0)
    if a == 0:
        _, _, take, drop, _, advice = gnubg.cfevaluate(board, match, no_lookahead)
        print(advice.startswith(("Double", "Redouble", "Optional")), take <= drop, flush=True)
        continue
    play = gnubg.findbestmove(board, match, no_lookahead, (a, b))
    foe, own = map(list, board)
    for start, end in zip(play[::2], play[1::2]):
        own[start - 1] -= 1
        if end > 0:
            own[end - 1] += 1
            foe[24] += foe[24 - end]
            foe[24 - end] = 0
    print(gnubg.positionid((tuple(own), tuple(foe))), flush=True)
`

// gnubg is a running GNU Backgammon, whose script answers a line for each line that it is sent.
type gnubg struct {
	questions io.Writer
	answers   *bufio.Scanner
}

// startGnubg runs a script, and waits for it to print "ready".
func startGnubg(ctx context.Context, script string) (*gnubg, error) {
	path, err := exec.LookPath("gnubg")
	if err != nil {
		path = "/usr/games/gnubg" // Debian's, which is often not on the PATH
	}
	file, err := os.CreateTemp("", "tournament-*.py")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.WriteString(script); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, path, "--tty", "--quiet", "--no-rc", "--python", file.Name())
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w: install GNU Backgammon", err)
	}
	g := &gnubg{in, bufio.NewScanner(out)}
	for g.answers.Scan() {
		if g.answers.Text() == "ready" {
			return g, nil
		}
	}
	return nil, fmt.Errorf("%s did not run the script: it must be built with Python", path)
}

// ask puts a question to the script.
func (g *gnubg) ask(q engine.Question) (string, error) {
	m := q.Match
	if m.Length == 0 {
		m = engine.NewMatch(1) // so that only winning counts
	}
	crawford := 0
	if m.Crawford {
		crawford = 1
	}
	_, err := fmt.Fprintln(g.questions, positionID(q.Position), q.Spin[0], q.Spin[1], int(q.Position.Turn()),
		m.Length, m.Score[0], m.Score[1], crawford, m.Cube, int(m.Owner))
	g.answers.Scan()
	return g.answers.Text(), err
}

func (g *gnubg) choose(_ context.Context, q engine.Question) (engine.Move, error) {
	answer, err := g.ask(q)
	if err != nil {
		return engine.Move{}, err
	}
	for _, m := range q.Position.Moves(q.Spin) {
		if positionID(m.After) == answer {
			return m, nil
		}
	}
	return engine.Move{}, fmt.Errorf("gnubg answers %v, %v with %q, which is no legal play", q.Position, q.Spin, answer)
}

func (g *gnubg) cube(_ context.Context, q engine.Question) (action engine.CubeAction, err error) {
	answer, err := g.ask(q)
	if err != nil {
		return action, err
	}
	if _, err := fmt.Sscan(answer, &action.Double, &action.Take); err != nil {
		return action, fmt.Errorf("gnubg answers %v with %q, which is no cube action", q.Position, answer)
	}
	return action, nil
}

func positionID(p engine.Position) string {
	_, id, _ := strings.Cut(p.String(), ":")
	return id
}
