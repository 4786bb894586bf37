package main

import (
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestUnderSystemdATableThatCannotStartWaits(t *testing.T) {
	if nodes, _ := filepath.Glob("/dev/spidev*"); len(nodes) > 0 {
		t.Skip("this machine has buses")
	}
	dir := t.TempDir()
	socket, file := filepath.Join(dir, "notify"), filepath.Join(dir, "parlour.toml")
	systemd, err := net.ListenPacket("unixgram", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer systemd.Close()
	hear := func(want string) {
		t.Helper()
		systemd.SetDeadline(time.Now().Add(time.Minute))
		for message := make([]byte, 4096); ; {
			n, _, err := systemd.ReadFrom(message)
			if err != nil {
				t.Fatalf("never told %q: %v", want, err)
			} else if strings.Contains(string(message[:n]), want) {
				return
			}
		}
	}
	edit := func(text string) {
		os.WriteFile(file+".new", []byte(text), 0o600)
		os.Rename(file+".new", file)
	}

	edit("[table]\nbrightnes = 1")
	cmd := exec.Command("parlour", "--config", file, "run", "--data", dir, "--listen", "127.0.0.1:0", "--record", filepath.Join(dir, "bug.trace"))
	cmd.Env = append(os.Environ(), "NOTIFY_SOCKET="+socket, "WATCHDOG_USEC=400000")
	log := running(t, cmd)
	defer cmd.Process.Kill()
	hear("READY=1")
	hear("line 2: unknown key")
	edit("")
	hear("dtparam=spi=on")
	for range 3 {
		hear("WATCHDOG=1")
	}

	edit("[table]\nsound = 7")
	cmd.Process.Signal(syscall.SIGHUP)
	hear("dtparam=spi=on")
	var before, address string
	for address == "" {
		line, err := log.ReadString('\n')
		if err != nil {
			t.Fatal(err, before)
		}
		before, address = before+line, regexp.MustCompile(`http://[\d.:]+`).FindString(line)
	}
	answer, err := http.Get(address + "/healthz")
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if health, _ := io.ReadAll(answer.Body); answer.StatusCode != http.StatusServiceUnavailable || !strings.Contains(string(health), "The last good ones stay") {
		t.Errorf("/healthz says %s", health)
	}
	cmd.Process.Signal(syscall.SIGTERM)
	traces, _ := filepath.Glob(filepath.Join(dir, "bug*"))
	if err := cmd.Wait(); err != nil || strings.Count(before, "\n") != 3 || len(traces) > 0 {
		t.Errorf("it ended with %v, left %q, and logged:\n%s", err, traces, before)
	}
}
