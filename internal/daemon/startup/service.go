package startup

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/internal/device/settings"
)

// errAgain asks for a new start in the same process. That is how other wiring takes
// effect, and the only way that periph finds a GPIO chip that came late.
var errAgain = errors.New("starting again")

func startAgain() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	signal.Ignore(syscall.SIGHUP) // until the new start listens for it
	return syscall.Exec(program, os.Args, os.Environ())
}

// service is what keeps an unattended table up.
type service struct {
	*supervisor
	log     *slog.Logger
	reloads chan os.Signal
	chips   []string // that could be opened at the start
}

func newService() *service {
	s := &service{supervisor: newSupervisor(), reloads: make(chan os.Signal, 1), chips: gpioChips()}
	if !term.IsTerminal(int(os.Stderr.Fd())) { // there it means that the terminal has gone
		signal.Notify(s.reloads, syscall.SIGHUP)
	}
	return s
}

func gpioChips() []string {
	nodes, _ := filepath.Glob("/dev/gpiochip*")
	return slices.DeleteFunc(nodes, func(node string) bool { return unix.Access(node, unix.R_OK|unix.W_OK) != nil })
}

// await tries something. Under systemd, where exiting would only start it again, it
// waits for hardware that is missing or a configuration that is bad, and says why once.
func (s *service) await(ctx context.Context, try func() error, waiting func(why error)) error {
	for said, last := "", ""; ; {
		err := try()
		if !s.present || !errors.Is(err, rig.ErrAbsent) && !errors.As(err, new(BadInput)) {
			return err
		}
		// A new reason must last, since a device appears a moment before udev opens it to us.
		lasts := said == "" || err.Error() == last
		if last = err.Error(); lasts && last != said {
			said = last
			s.log.Error("the table will start when this is mended: " + said)
			waiting(err)
			s.ready("Waiting: " + said)
		}
		s.feed()
		select {
		case <-time.After(cmp.Or(min(s.feedEach, time.Second), time.Second)):
		case <-s.reloads:
			return errAgain
		case <-ctx.Done():
			return ctx.Err()
		}
		if !slices.Equal(gpioChips(), s.chips) {
			return errAgain
		}
	}
}

// followReloads rereads the configuration at each SIGHUP. It returns errAgain when
// that is wired otherwise than the table that is running.
func (s *service) followReloads(ctx context.Context, keeper *settings.Keeper, running config.Config) error {
	for {
		keeper.Remember()
		select {
		case <-s.reloads:
		case <-ctx.Done():
			return nil
		}
		keeper.Reload()
		switch fault := keeper.Fault(); {
		case !running.SameWiring(*keeper.Current()):
			s.log.Info("more than settings has changed, so the table starts again")
			return errAgain
		case fault != nil:
			s.log.Warn("reloaded: " + fault.Message)
		default:
			s.log.Info("reloaded")
		}
	}
}
