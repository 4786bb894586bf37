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

// script runs in GNU Backgammon. Given a position ID and a spin, it prints the ID
// after the best play at 0-ply. The match is to one point, so only winning counts.
const script = `
import gnubg, sys
match = gnubg.cubeinfo(1, -1, 0, 1, (0, 0), 0, 0)
no_lookahead = gnubg.evalcontext(0, 0, 1, 0, 0.0)
print("ready", flush=True)
for line in sys.stdin:
    position, a, b = line.split()
    board = gnubg.positionfromid(position)
    play = gnubg.findbestmove(board, match, no_lookahead, (int(a), int(b)))
    foe, own = map(list, board)
    for start, end in zip(play[::2], play[1::2]):
        own[start - 1] -= 1
        if end > 0:
            own[end - 1] += 1
            foe[24] += foe[24 - end]
            foe[24 - end] = 0
    print(gnubg.positionid((tuple(own), tuple(foe))), flush=True)
`

type gnubg struct {
	questions io.Writer
	answers   *bufio.Scanner
}

func startGnubg(ctx context.Context) (*gnubg, error) {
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

func (g *gnubg) choose(_ context.Context, q engine.Question) (engine.Move, error) {
	if _, err := fmt.Fprintln(g.questions, id(q.Position), q.Spin[0], q.Spin[1]); err != nil {
		return engine.Move{}, err
	}
	g.answers.Scan()
	for _, m := range q.Position.Moves(q.Spin) {
		if id(m.After) == g.answers.Text() {
			return m, nil
		}
	}
	return engine.Move{}, fmt.Errorf("gnubg answers %v, %v with %q, which is no legal play", q.Position, q.Spin, g.answers.Text())
}

func id(p engine.Position) string {
	_, id, _ := strings.Cut(p.String(), ":")
	return id
}
