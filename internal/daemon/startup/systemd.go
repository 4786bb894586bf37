package startup

import (
	"os"
	"strings"
	"time"

	systemd "github.com/coreos/go-systemd/v22/daemon"
)

// supervisor tells systemd, if it is there, how the table is. It never waits.
type supervisor struct {
	present  bool
	messages chan string
	feedEach time.Duration // the watchdog; 0 if there is none
	fed      time.Time
}

func newSupervisor() *supervisor {
	timeout, _ := systemd.SdWatchdogEnabled(false)
	s := &supervisor{present: os.Getenv("NOTIFY_SOCKET") != "", messages: make(chan string, 8), feedEach: timeout / 4}
	go func() {
		for message := range s.messages {
			systemd.SdNotify(false, message)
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

func (s *supervisor) ready(status string) {
	s.send(systemd.SdNotifyReady)
	s.send("STATUS=" + strings.NewReplacer(":\n", ": ", "\n", "; ").Replace(status))
}

// feed is for whichever loop must not hang.
func (s *supervisor) feed() {
	if s.feedEach > 0 && time.Since(s.fed) >= s.feedEach {
		s.fed = time.Now()
		s.send(systemd.SdNotifyWatchdog)
	}
}
