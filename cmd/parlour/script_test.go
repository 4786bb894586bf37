package main

import (
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"parlour": main}) }

// TestScripts runs the program as a user would. "status N ARG..." expects that exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec(args[1], args[2:]...)
				if exit, ok := err.(*exec.ExitError); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("the exit status should be %s: %v", args[0], err)
				}
			},
		},
		Condition: func(string) (bool, error) { // [spi]
			_, err := os.Stat("/dev/spidev0.0")
			return err == nil, nil
		},
	})
}
