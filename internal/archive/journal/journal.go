// Package journal keeps games on disk so that pulling the plug loses nothing.
//
// A game is a list of records, and a record is a line of text whose meaning is
// package stored's business. Each game has a file, numbered in the order of play
// because a Pi's date cannot be trusted. Every line ends in a tab and the CRC-32
// of all the text so far:
//
//	parlour journal 3 game 12 waiting 7 9	CHECKSUM
//	RECORD	CHECKSUM
//
// The first line also lists any earlier games that were waiting to go on: see waiting.go.
//
// Records are appended and synced. Anything else (a new game, a torn or damaged
// file, a write that failed) is done by writing a whole draft and renaming it.
package journal

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"
)

const (
	retryEvery = time.Second
	closeAfter = 2 * time.Second

	// maxUnsaved bounds the records kept for a dead disk, at about 5 MB. Beyond it
	// the oldest games are given up, but never one that may go on.
	maxUnsaved = 50_000
)

// ErrLocked means that another daemon has the folder.
var ErrLocked = errors.New("another parlour keeps its games there: stop it (sudo systemctl stop parlour), or give this one its own --data DIR")

// Options are the settings of a Journal. All may be left out.
type Options struct {
	// Valid says how many leading records make sense. The rest count as damage.
	Valid func(records []string) int
	Log   *slog.Logger
	// Inline is for virtual time: Begin and Append write before they return, and
	// what fails is tried again at the next of them or at Close.
	Inline bool
}

// Journal writes games to a folder, in order, and never makes its caller wait.
// It is safe for concurrent use unless it is inline.
type Journal struct {
	dir    string
	inline bool
	valid  func([]string) int
	found  []Game
	store  store // the writer's alone

	wake, stop, done chan struct{}
	closing          sync.Once

	mu      sync.Mutex // never held while waiting for the disk
	open    []*game    // those that may get more records, oldest first
	queue   []queued
	unsaved int
	err     error

	seeking bool     // no game has been found or begun, so some may yet turn up
	late    []*game  // those that did, until Late hands them over
	given   []origin // those that it has handed over
}

// Game is a game that was found in the folder. Its key stands for it until the journal
// is closed.
type Game struct {
	Key     int
	Records []string
}

type game struct {
	key     int
	records []string
	saved   int
	beside  []*game // that were waiting when it began, until it has a file
	origin  origin  // if it was found
	place   place   // the writer's alone
}

// origin is the folder in which a game was found, as a count of store.claims, and its number there.
type origin struct{ claim, id int }

// queued asks for a game's file to hold so many of its records.
type queued struct {
	game    *game
	records int
}

// Open takes the folder, making it if need be. It fails only with ErrLocked: any
// other trouble is no reason not to play, and shows in Status until it is mended.
// Unless inline it waits for no sync: the games that it finds count as unsaved
// until the writer has made them durable.
func Open(dir string, opt Options) (*Journal, error) { return open(&folder{path: dir}, dir, opt) }

func open(d disk, dir string, opt Options) (*Journal, error) {
	log := cmp.Or(opt.Log, slog.New(slog.DiscardHandler)).With("folder", dir)
	j := &Journal{
		dir: dir, inline: opt.Inline, valid: opt.Valid, seeking: true, store: store{disk: d, log: log},
		wake: make(chan struct{}, 1), stop: make(chan struct{}), done: make(chan struct{}),
	}
	err := j.check()
	if errors.Is(err, ErrLocked) {
		return nil, j.explain(err)
	}
	j.err, j.found = j.explain(err), j.Late()
	if j.inline {
		j.catchUp()
	} else {
		go j.run()
	}
	return j, nil
}

// Found returns the games that Open found and that may be unfinished, oldest first.
// Their keys count from 1.
func (j *Journal) Found() []Game { return j.found }

// Late is Found for games that have become readable since Open. It returns them once,
// and never after a game has begun. With none, it neither allocates nor waits for the disk.
func (j *Journal) Late() (games []Game) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for i, g := range j.late {
		g.key = i + 1
		j.open, j.given = append(j.open, g), append(j.given, g.origin)
		games = append(games, Game{g.key, slices.Clip(g.records)})
	}
	j.late = nil
	return games
}

// Begin starts a game under a new key. Its first records are saved together or not at
// all. Waiting lists the keys of the games that may still go on; the rest are closed.
func (j *Journal) Begin(key int, waiting []int, records ...string) {
	j.mu.Lock()
	j.open = slices.DeleteFunc(j.open, func(g *game) bool { return !slices.Contains(waiting, g.key) })
	j.open = append(j.open, &game{key: key, beside: slices.Clone(j.open)})
	j.seeking, j.late = false, nil
	j.mu.Unlock()
	j.Append(key, records...)
}

// Append adds records to a game that was found or begun, and is not closed.
func (j *Journal) Append(key int, records ...string) {
	j.mu.Lock()
	g := j.open[slices.IndexFunc(j.open, func(g *game) bool { return g.key == key })]
	for _, record := range records {
		g.records = append(g.records, oneLine(record))
	}
	j.enqueue(g)
	j.unsaved += len(records)
	lost := j.shed()
	j.mu.Unlock()

	if lost > 0 {
		j.store.log.Error("the disk has been out of order for so long that the oldest unsaved game is given up", "records", lost)
	}
	if j.inline {
		j.catchUp()
		return
	}
	select {
	case j.wake <- struct{}{}:
	default:
	}
}

func (j *Journal) enqueue(g *game) {
	if last := len(j.queue) - 1; last >= 0 && j.queue[last].game == g {
		j.queue = j.queue[:last]
	}
	j.queue = append(j.queue, queued{g, len(g.records)})
}

// shed keeps to maxUnsaved, and returns how many records that cost. It spares the open
// games, and the first in the queue, which the writer may have in hand.
func (j *Journal) shed() (lost int) {
	mayGo := func(w queued) bool { return w.game != j.queue[0].game && !slices.Contains(j.open, w.game) }
	for j.unsaved-lost > maxUnsaved {
		i := slices.IndexFunc(j.queue, mayGo)
		if i < 0 {
			break
		}
		g := j.queue[i].game
		j.queue = slices.DeleteFunc(j.queue, func(w queued) bool { return w.game == g })
		lost += len(g.records) - g.saved
		g.records, g.beside, g.saved = nil, nil, 0
	}
	j.unsaved -= lost
	return lost
}

// Status returns how many records are not yet durable, and what is wrong with its
// cure. It neither allocates nor waits for the disk.
func (j *Journal) Status() (unsaved int, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.unsaved, j.err
}

// Close saves what it can within two seconds, and lets go of the folder. It fails
// if records are lost.
func (j *Journal) Close() error {
	j.closing.Do(func() {
		close(j.stop)
		if j.inline {
			j.finish()
		}
	})
	select {
	case <-j.done:
	case <-time.After(closeAfter):
	}
	unsaved, err := j.Status()
	if unsaved == 0 {
		return nil
	}
	return fmt.Errorf("%d records were not saved: %w", unsaved, cmp.Or(err, j.explain(errors.New("the disk does not answer"))))
}

// explain gives an error its cure. It leaves out the operation and the file being
// written, so that one trouble reads the same at every try.
func (j *Journal) explain(err error) error {
	if err == nil {
		return nil
	}
	trouble, owned := "games cannot be saved in "+j.dir, "the folder"
	if unread, ok := errors.AsType[unreadable](err); ok {
		trouble, owned = "the last game cannot be read from "+filepath.Join(j.dir, unread.name), "the folder and its files"
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	cure := ": check the SD card, and replace it if this goes on"
	switch {
	case errors.Is(err, ErrLocked):
		cure = ""
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		cure = ": free some space on the disk"
	case errors.Is(err, syscall.EROFS):
		cure = ": remount the disk for writing; an SD card that turns read-only by itself is worn out"
	case errors.Is(err, fs.ErrPermission):
		cure = ": give " + owned + " to the user that runs parlour, or choose another with --data DIR"
	case errors.Is(err, syscall.ENOTDIR), errors.Is(err, fs.ErrExist), errors.Is(err, fs.ErrNotExist):
		cure = ": mount its disk or make it a folder, or choose another with --data DIR"
	}
	return fmt.Errorf("%s: %w%s", trouble, err, cure)
}
