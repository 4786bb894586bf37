// Package journal keeps games on disk so that pulling the plug loses nothing.
//
// A game is a list of records, and a record is a line of text whose meaning is
// package stored's business. Each game has a file, numbered in the order of play
// because a Pi's date cannot be trusted. Every line ends in a tab and the CRC-32
// of all the text so far:
//
//	parlour journal 2 game 12	CHECKSUM
//	RECORD	CHECKSUM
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
	// the oldest games are given up, but never the one in play.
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
	last   []string
	store  store // the writer's alone

	wake, stop, done chan struct{}
	closing          sync.Once

	mu      sync.Mutex // never held while waiting for the disk
	games   []*game    // those not yet saved, and then the one in play
	unsaved int
	err     error
	seeking bool     // no game has been found or begun, so one may yet turn up
	late    []string // the records of one that did, until Late hands them over
}

type game struct {
	records []string
	saved   int
	damaged bool  // its file is still to be set aside
	place   place // the writer's alone
}

func (g *game) behind() bool { return g.damaged || g.saved < len(g.records) }

// Open takes the folder, making it if need be. It fails only with ErrLocked: any
// other trouble is no reason not to play, and shows in Status until it is mended.
// Unless inline it waits for no sync: the game that it finds counts as unsaved
// until the writer has made it durable.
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
	j.err, j.last = j.explain(err), j.Late()
	if j.inline {
		j.catchUp()
	} else {
		go j.run()
	}
	return j, nil
}

// Last returns the records of the newest game as Open found it, or nil. Append
// continues that game.
func (j *Journal) Last() []string { return j.last }

// Late returns, once, the records of the newest game if Open could not read it and
// it has since become readable. Append then continues that game. After any Begin or
// Append it returns nil. It neither allocates nor waits for the disk.
func (j *Journal) Late() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	records := j.late
	j.late = nil
	return records
}

// Begin starts a new game with its first record.
func (j *Journal) Begin(record string) { j.add(record, true) }

// Append adds a record to the newest game.
func (j *Journal) Append(record string) { j.add(record, false) }

func (j *Journal) add(record string, begin bool) {
	j.mu.Lock()
	if n := len(j.games); begin || n == 0 || j.late != nil || len(j.games[n-1].records) == 0 {
		j.games = append(j.games, new(game))
	}
	j.seeking, j.late = false, nil
	g := j.games[len(j.games)-1]
	g.records = append(g.records, oneLine(record))
	j.unsaved++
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

// shed keeps to maxUnsaved, and returns how many records that cost. It spares the
// first game, which the writer may have in hand.
func (j *Journal) shed() (lost int) {
	for j.unsaved-lost > maxUnsaved && len(j.games) > 2 {
		lost += len(j.games[1].records)
		j.games = slices.Delete(j.games, 1, 2)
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

// run is the writer.
func (j *Journal) run() {
	defer j.finish()
	for {
		var retry <-chan time.Time
		if !j.catchUp() {
			retry = time.After(retryEvery)
		}
		select {
		case <-j.wake:
		case <-retry:
		case <-j.stop:
			return
		}
	}
}

func (j *Journal) finish() {
	if g, _ := j.next(); g != nil {
		j.catchUp()
	}
	j.store.disk.release()
	close(j.done)
}

// catchUp saves everything that is waiting, and reports whether there is nothing
// to try again.
func (j *Journal) catchUp() bool {
	err := j.saveAll()
	if err == nil && !j.atRest() {
		if err = j.check(); err == nil {
			err = j.store.disk.settle()
		}
	}
	j.mu.Lock()
	j.err = j.explain(err)
	j.mu.Unlock()
	return j.atRest()
}

func (j *Journal) atRest() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.err == nil && !j.seeking && !slices.ContainsFunc(j.games, (*game).behind)
}

func (j *Journal) saveAll() error {
	for g, records := j.next(); g != nil; g, records = j.next() {
		if err := j.store.save(&g.place, records); err != nil {
			return err
		}
		j.mu.Lock()
		j.unsaved -= len(records) - g.saved
		g.saved, g.damaged = len(records), false
		j.mu.Unlock()
	}
	return nil
}

// check takes the folder, looks for a game to resume, and says what stands in the
// way of that or of saving. It waits for no sync.
func (j *Journal) check() error {
	if err := j.store.attach(); err != nil {
		return err
	}
	if err := j.seek(); err != nil {
		return err
	}
	return j.store.disk.writable()
}

// seek offers the newest game to Late. It goes on looking in a folder that has
// none, because that may be the bare mount point of a disk that comes later.
func (j *Journal) seek() error {
	j.mu.Lock()
	seeking := j.seeking
	j.mu.Unlock()
	if !seeking {
		return nil
	}
	g, err := j.store.last(j.valid)

	j.mu.Lock()
	defer j.mu.Unlock()
	if g == nil || !j.seeking {
		return err
	}
	j.games, j.unsaved, j.seeking = []*game{g}, len(g.records), false
	if len(g.records) > 0 {
		j.late = g.records
	}
	return nil
}

// next returns the oldest game that is not saved, or nil, and forgets those before it.
func (j *Journal) next() (*game, []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for len(j.games) > 1 && !j.games[0].behind() {
		j.games = slices.Delete(j.games, 0, 1)
	}
	if len(j.games) == 0 || !j.games[0].behind() {
		return nil, nil
	}
	return j.games[0], j.games[0].records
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
