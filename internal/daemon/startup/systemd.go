package startup

import (
	"os"
	"strings"
	"time"

	systemd "github.com/coreos/go-systemd/v22/daemon"
)

// supervisor tells systemd, if it is there, how the table is. It never waits.
type supervisor struct {
	underSystemd bool // the program was started by systemd
	messages     chan string
	feedEvery    time.Duration // how often to feed the watchdog; 0 if there is none
	lastFed      time.Time
}

func newSupervisor() *supervisor {
	const unsetEnvironment = false // a restart in the same process needs it again
	timeout, _ := systemd.SdWatchdogEnabled(unsetEnvironment)
	s := &supervisor{
		underSystemd: os.Getenv("NOTIFY_SOCKET") != "",
		messages:     make(chan string, 8),
		feedEvery:    timeout / 4,
	}
	go func() {
		for message := range s.messages {
			systemd.SdNotify(unsetEnvironment, message)
		}
	}()
	return s
}

func (s *supervisor) send(message string) {
	select {
	case s.messages <- message:
	default:
	}
}

// ready tells systemd that the start is over, with a status that is put on one line.
func (s *supervisor) ready(status string) {
	s.send(systemd.SdNotifyReady)
	s.send("STATUS=" + strings.NewReplacer(":\n", ": ", "\n", "; ").Replace(status))
}

// feedWatchdog tells systemd that the program is alive. The loop that must not hang calls it on every pass.
func (s *supervisor) feedWatchdog() {
	if s.feedEvery > 0 && time.Since(s.lastFed) >= s.feedEvery {
		s.lastFed = time.Now()
		s.send(systemd.SdNotifyWatchdog)
	}
}
