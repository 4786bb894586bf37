package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"parlour/internal/daemon"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/internal/play/situation"
)

type replayCmd struct {
	Trace string `arg:"" help:"What hands did, as run --record writes it; - for standard input."`
	Data  string `placeholder:"DIR" help:"Keep the games there. Default: throw them away."`
}

func (c replayCmd) Run(e *env) error {
	file, err := c.open()
	if err != nil {
		return badInput{err}
	}
	defer file.Close()

	var text io.Reader = file
	switch info, err := file.Stat(); {
	case err == nil && info.IsDir():
		return c.bad(e, errors.New("it is a folder: give the path of a trace"))
	case err != nil || !info.Mode().IsRegular(): // such as a pipe
		text = interruptible(e.ctx, file)
	case info.Size() > trace.MaxBytes:
		return c.bad(e, trace.ErrTooLong)
	default:
		// A file is checked whole first, so that a bad line changes no stored game.
		if err := c.check(e, io.NewSectionReader(file, 0, info.Size())); err != nil {
			return err
		}
	}
	r, cfg, err := c.readHeader(e, text)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(e.stdout)
	events := json.NewEncoder(out)
	v, err := daemon.NewVirtual(cfg, r.Header, c.Data, e.log, func(event situation.Event) { events.Encode(event) })
	if err != nil {
		return c.bad(e, err)
	}
	err = v.Replay(e.ctx, r)
	if errors.As(err, new(*trace.Error)) || e.ctx.Err() != nil {
		err = c.bad(e, err)
	}
	flushErr := out.Flush()
	return cmp.Or(errors.Join(err, v.Close()), flushErr)
}

// interruptible returns a reader of r that fails as soon as ctx ends, even during a read that is waiting.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	out, in := io.Pipe()
	context.AfterFunc(ctx, func() { in.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(in, r)
		in.CloseWithError(err)
	}()
	return out
}

func (c replayCmd) open() (*os.File, error) {
	if c.Trace == "-" {
		return os.Stdin, nil
	}
	file, err := os.Open(c.Trace)
	if err != nil {
		return nil, fmt.Errorf("%w: give the path of a trace", err)
	}
	return file, nil
}

// readHeader reads a trace's header, and returns the configuration to replay it with. That is the one that it was
// recorded with, unless --config names another.
func (c replayCmd) readHeader(e *env, text io.Reader) (*trace.Reader, config.Config, error) {
	r, err := trace.NewReader(text)
	if err != nil {
		return nil, config.Config{}, c.bad(e, err)
	}
	if r.Config == "" || e.configFile != "" {
		cfg, err := e.config()
		return r, cfg, err
	}
	cfg, err := config.Parse("its config lines", []byte(r.Config))
	if err != nil {
		return nil, cfg, c.bad(e, err)
	}
	return r, cfg, nil
}

// check reads a whole trace, and tries its cells and parts on simulated hardware that has no daemon.
func (c replayCmd) check(e *env, text io.Reader) error {
	r, cfg, err := c.readHeader(e, text)
	if err != nil {
		return err
	}
	scratch := rig.Virtual(cfg, func() time.Duration { return 0 })
	for err == nil {
		var a trace.Action
		if a, err = r.Read(); err == nil {
			err = daemon.ApplyToHardware(scratch, cfg.Sizes(), a)
		}
	}
	if err != io.EOF {
		return c.bad(e, err)
	}
	return nil
}

// bad blames the trace for an error, unless a signal cut the reading short.
func (c replayCmd) bad(e *env, err error) error {
	if e.ctx.Err() != nil {
		return errors.New("stopped before the end of the trace")
	}
	return badInput{fmt.Errorf("%s: %w", c.Trace, err)}
}
