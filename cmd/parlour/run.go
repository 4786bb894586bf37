package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"time"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"parlour/hw"
	"parlour/internal/calibration"
	"parlour/internal/daemon"
	"parlour/internal/spool"
	"parlour/internal/table"
	"parlour/internal/trace"
	"parlour/internal/voice"
	"parlour/internal/web"
)

type runCmd struct {
	dataFlag
	Events bool   `help:"Print events as JSON lines."`
	Record string `placeholder:"FILE" help:"Write a trace of what hands do, for replay. An older file of that name is kept as FILE.1, FILE.2 and so on."`
	Listen string `placeholder:"ADDR" help:"Serve a read-only page for onlookers, as in --listen :8080."`
}

func (c runCmd) Run(e *env) (err error) {
	// The loop must not wait for whoever reads its output.
	logs, events := spool.New(os.Stderr), spool.New(e.stdout)
	defer logs.Close()
	defer events.Close()
	e.log = slog.New(slog.NewTextHandler(logs, nil))

	k, err := e.kit(c.dataFlag)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, k.journal.Close()) }()

	if k.Calibration, err = calibration.Load(k.dir); err != nil {
		e.log.Warn("playing without calibration: " + err.Error())
	}
	if c.Events {
		encoder := json.NewEncoder(events)
		k.Emit = func(event table.Event) { encoder.Encode(event) }
	}
	var listener net.Listener
	if c.Listen != "" {
		if listener, err = web.Listen(c.Listen); err != nil {
			return badInput{err}
		}
		defer listener.Close()
	}
	if c.Record != "" {
		stop, err := k.record(c.Record)
		if err != nil {
			return badInput{fmt.Errorf("%w: give --record a file in a folder that parlour may write to", err)}
		}
		defer stop()
	}
	if k.Host, err = hw.Open(); err != nil {
		return err
	}
	if v := k.Config.Voice; v.Program != "" {
		speaker := voice.New(voice.Program(v.Program, v.Arguments...))
		defer speaker.Close()
		k.Voice = speaker
	}
	d, err := daemon.New(k.Options)
	if err != nil {
		return err
	}
	if listener != nil {
		e.log.Info("the page for onlookers is at http://" + listener.Addr().String())
		go func() {
			if err := web.Serve(e.ctx, listener, web.Onlookers(k.source(d))); err != nil {
				e.log.Error("the page has stopped: " + err.Error())
			}
		}()
	}
	return d.Run(e.ctx, notifySystemd())
}

// record has the daemon write a trace, which stop finishes.
func (k *kit) record(path string) (stop func(), err error) {
	file, err := createRecording(path)
	if err != nil {
		return nil, err
	}
	out, header := spool.New(file), trace.Header{Seed: k.seed, Config: k.Config.TOML()}
	if daemon.Unfinished(k.Store) != nil {
		header.Stored = k.Store.Last()
	}
	k.Recorder = trace.NewRecorder(out, header)
	return func() {
		if err := errors.Join(out.Close(), file.Close()); err != nil {
			k.Log.Error("the trace is not whole: " + err.Error())
		}
	}, nil
}

// createRecording makes a private file, since a trace gives Touché's field away.
// An older trace is kept: after a crash and a restart it is the one wanted.
func createRecording(path string) (*os.File, error) {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		for n := 1; ; n++ {
			older := fmt.Sprint(path, ".", n)
			if _, err := os.Lstat(older); errors.Is(err, fs.ErrNotExist) {
				if err := os.Rename(path, older); err != nil {
					return nil, err
				}
				break
			} else if err != nil {
				return nil, err
			}
		}
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

// notifySystemd returns a function for the loop to call each time round. It says
// that the table is ready, and from then on feeds any watchdog.
func notifySystemd() func(now time.Duration) {
	timeout, _ := systemd.SdWatchdogEnabled(false)
	messages := make(chan string, 1)
	go func() {
		for message := range messages {
			systemd.SdNotify(false, message)
		}
	}()
	message, due := systemd.SdNotifyReady, time.Duration(0)
	return func(now time.Duration) {
		if message == "" || now < due {
			return
		}
		select {
		case messages <- message:
			message, due = "", now+timeout/4
			if timeout > 0 {
				message = systemd.SdNotifyWatchdog
			}
		default:
		}
	}
}
