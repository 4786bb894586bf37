package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"parlour/internal/sys/textfile"
	"parlour/internal/web/owner"
)

type ownerCmd struct {
	Password ownerPasswordCmd `cmd:"" help:"Switch the owner's page on, or change its password. It asks for one, or reads a line from standard input."`
	Off      ownerOffCmd      `cmd:"" help:"Switch the owner's page off. The settings made on it stay."`
}

type ownerPasswordCmd struct{ dataFlag }

func (c ownerPasswordCmd) Run(e *env) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	password, err := askPassword(e)
	if err != nil {
		return err
	}
	if err := owner.SetPassword(dir, password); errors.Is(err, owner.ErrWeak) {
		return badInput{err}
	} else if err != nil {
		return fmt.Errorf("%w: run this with sudo, or give another --data", err)
	}
	fmt.Fprintf(e.stdout, "The owner's page is on for the table that keeps its games in %s.\nIt is at /owner, on the address that --listen gives.\n", dir)
	if _, err := os.Stat(serviceData); err == nil && dir != serviceData {
		fmt.Fprintf(e.stdout, "For the installed service, add: --data %s\n", serviceData)
	}
	return nil
}

const serviceData = "/var/lib/parlour"

func askPassword(e *env) (string, error) {
	in := int(os.Stdin.Fd())
	state, notTerminal := term.GetState(in)
	typed := make(chan [2]string, 1)
	go func() {
		if notTerminal != nil {
			line, _ := bufio.NewReader(textfile.Reader(io.LimitReader(os.Stdin, 1<<10))).ReadString('\n')
			typed <- [2]string{line, line}
			return
		}
		var both [2]string
		for i, prompt := range []string{"New password: ", "The same again: "} {
			fmt.Fprint(os.Stderr, prompt)
			text, _ := term.ReadPassword(in)
			fmt.Fprintln(os.Stderr)
			both[i] = string(text)
		}
		typed <- both
	}()
	select {
	case both := <-typed:
		if both[0] != both[1] {
			return "", badInput{errors.New("the two passwords differ, so nothing is changed: try again")}
		}
		return both[0], nil
	case <-e.ctx.Done():
		if notTerminal == nil {
			term.Restore(in, state)
		}
		return "", errors.New("stopped, so nothing is changed")
	}
}

type ownerOffCmd struct{ dataFlag }

func (c ownerOffCmd) Run(e *env) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	switch was, err := owner.SwitchOff(dir); {
	case err != nil:
		return fmt.Errorf("%w: run this with sudo", err)
	case was:
		fmt.Fprintln(e.stdout, "The owner's page is off.")
	default:
		fmt.Fprintf(e.stdout, "There is no password in %s, so that table's page was off already.\n", dir)
	}
	return nil
}
