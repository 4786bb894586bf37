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
	fmt.Fprintf(e.stdout, "The owner's page is on for the table that keeps its games in %s.\n"+
		"It is at /owner, on the address that --listen gives.\n", dir)
	if _, err := os.Stat(serviceData); err == nil && dir != serviceData {
		fmt.Fprintf(e.stdout, "For the installed service, add: --data %s\n", serviceData)
	}
	return nil
}

// askPassword asks for a new password twice on a terminal, or else reads one line from standard input.
func askPassword(e *env) (string, error) {
	stdin := int(os.Stdin.Fd())
	state, err := term.GetState(stdin)
	isTerminal := err == nil

	// A read cannot be interrupted, so it has a goroutine of its own.
	type entry struct{ first, second string }
	entered := make(chan entry, 1)
	go func() {
		if isTerminal {
			entered <- entry{promptWithoutEcho("New password: "), promptWithoutEcho("The same again: ")}
			return
		}
		// The line may come from a file that an editor has saved.
		line, _ := bufio.NewReader(textfile.Reader(io.LimitReader(os.Stdin, 1<<10))).ReadString('\n')
		entered <- entry{line, line}
	}()
	select {
	case password := <-entered:
		if password.first != password.second {
			return "", badInput{errors.New("the two passwords differ, so nothing is changed: try again")}
		}
		return password.first, nil
	case <-e.ctx.Done():
		if isTerminal {
			term.Restore(stdin, state) // the unfinished read has switched the echo off
		}
		return "", errors.New("stopped, so nothing is changed")
	}
}

func promptWithoutEcho(prompt string) string {
	fmt.Fprint(os.Stderr, prompt)
	text, _ := term.ReadPassword(int(os.Stdin.Fd()))
	fmt.Fprintln(os.Stderr)
	return string(text)
}

type ownerOffCmd struct{ dataFlag }

func (c ownerOffCmd) Run(e *env) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	switch wasOn, err := owner.SwitchOff(dir); {
	case err != nil:
		return fmt.Errorf("%w: run this with sudo", err)
	case wasOn:
		fmt.Fprintln(e.stdout, "The owner's page is off.")
	default:
		fmt.Fprintf(e.stdout, "There is no password in %s, so that table's page was off already.\n", dir)
	}
	return nil
}
