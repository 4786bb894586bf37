package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// running starts the program, and waits for the first line of its output or its log.
func running(t *testing.T, cmd *exec.Cmd) *bufio.Reader {
	t.Helper()
	r, w := pipe(t)
	cmd.Stdout, cmd.Stderr = w, w
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	w.Close()
	said := bufio.NewReader(r)
	if _, err := said.ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	return said
}

func pipe(t *testing.T) (r, w *os.File) {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close(); w.Close() })
	return r, w
}

func TestASignalSentTwiceStillStopsCleanly(t *testing.T) {
	cmd := exec.Command("parlour", "sim", "--listen", "127.0.0.1:0", "--data", t.TempDir())
	running(t, cmd)
	for range 200 {
		cmd.Process.Signal(syscall.SIGTERM)
	}
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestASignalStopsAReplayThatWaitsForInput(t *testing.T) {
	r, w := pipe(t)
	io.WriteString(w, "game checkers\n1 show\n")
	cmd := exec.Command("parlour", "replay", "-")
	cmd.Stdin = r
	said := running(t, cmd)
	cmd.Process.Signal(syscall.SIGTERM)
	rest, _ := io.ReadAll(said)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(rest), "stopped before the end") {
		t.Errorf("got %v, and: %s", err, rest)
	}
}

func TestAClosedPipeIsAQuietFailure(t *testing.T) {
	r, w := pipe(t)
	r.Close()
	var said strings.Builder
	cmd := exec.Command("parlour", "moves", "checkers")
	cmd.Stdout, cmd.Stderr = w, &said
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 || said.Len() > 0 {
		t.Errorf("got %v, and: %s", err, &said)
	}
}
