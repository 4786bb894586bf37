package journal

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"os"
	"slices"
)

// draft is where a whole file is written before it is given its name.
const draft = "game.tmp"

// store puts games on a disk. It waits for the disk and is not safe for
// concurrent use.
type store struct {
	disk disk
	log  *slog.Logger

	claims int // how many different folders the path has led to
	listed bool
	newest int // the highest number in use

	candidates []File // the games that may have been unfinished when the folder was listed
	passedOver []File // those of them that the log has said cannot be read
}

// unreadable is the error of a game's file that may yet be mended.
type unreadable struct {
	name string
	error
}

func (u unreadable) Unwrap() error { return u.error }

// place is what is known of a game's file. The zero place is a game with none.
type place struct {
	claim, id int // the folder, as a count of store.claims, and the number in it
	name      string
	waiting   []int // as its first line lists them

	// found is a file that was read in good order and is not yet synced: a daemon
	// that was killed may have left records that are not durable.
	found bool

	// If sound, the file holds exactly so many records, with none lost. If not, it
	// must be written afresh: after a failed sync the kernel may have dropped the
	// data, and a second sync would succeed without it.
	sound   bool
	records int
	size    int64
	sum     chain
}

// attach makes sure that the folder is there, is ours, and has been looked through.
func (s *store) attach() error {
	fresh, err := s.disk.claim()
	if err != nil {
		return err
	}
	if fresh {
		s.claims++
		s.listed = false
	}
	if s.listed {
		return nil
	}
	names, err := s.disk.names()
	if err != nil {
		return err
	}
	s.listed, s.newest = true, 0
	for _, name := range names {
		s.newest = max(s.newest, numberIn(name))
	}
	s.candidates = candidates(s.disk, oneForEachNumber(gamesAmong(names, func(int) bool { return true })), s.newest)
	return nil
}

// holds reports whether a game has a file in this folder.
func (s *store) holds(p place) bool { return p.claim == s.claims && p.id != 0 }

// load reads the good part of a game.
func (s *store) load(f File, valid func([]string) int) (*game, error) {
	data, err := s.disk.read(f.Name)
	if err != nil {
		return nil, err
	}
	head, records, err := decodeFile(data)
	if errors.Is(err, ErrNewer) {
		return nil, err
	}
	good := len(records)
	if valid != nil && good > 0 {
		good = valid(records)
	}
	damaged := err != nil || good < len(records) || good == 0
	records = records[:good:good]

	clean, sum := encode(f.ID, records, head.waiting...)
	return &game{records: records, origin: origin{s.claims, f.ID}, place: place{
		claim: s.claims, id: f.ID, name: f.Name, waiting: head.waiting, found: !damaged,
		sound: !damaged && bytes.Equal(data, clean), records: good, size: int64(len(data)), sum: sum,
	}}, nil
}

// save makes the game at p durable, with all these records. If it needs a new file,
// that lists the games that are waiting.
func (s *store) save(p *place, waiting []int, records []string) error {
	if err := s.attach(); err != nil {
		return err
	}
	if err := s.disk.settle(); err != nil {
		return err
	}
	if p.claim != s.claims {
		*p = place{claim: s.claims}
	}
	if p.found {
		p.found = false
		if cmp.Or(flush(s.disk, p.name), flush(s.disk, ".")) != nil {
			p.sound = false
		} else if len(records) == p.records {
			return nil
		}
	}
	if p.sound {
		if size, err := s.disk.size(p.name); err == nil && size == p.size {
			return s.extend(p, records)
		}
	}
	return s.rewrite(p, waiting, records)
}

func (s *store) extend(p *place, records []string) error {
	data, sum := p.sum.encode(records[p.records:])
	if err := write(s.disk, p.name, os.O_APPEND, data); err != nil {
		p.sound = false
		return err
	}
	p.records, p.size, p.sum = len(records), p.size+int64(len(data)), sum
	return nil
}

// rewrite replaces the game's file, or makes it, in one step.
func (s *store) rewrite(p *place, waiting []int, records []string) error {
	p.sound = false
	to, err := s.vacate(File{p.id, p.name}, records)
	if err != nil {
		return err
	}
	if len(records) == 0 { // all of it was damage
		if err := s.disk.remove(to.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return flush(s.disk, ".")
	}
	if to.ID == p.id {
		waiting = p.waiting
	}
	data, sum := encode(to.ID, records, waiting...)
	if err := s.put(to.Name, data); err != nil {
		return err
	}
	p.id, p.name, p.waiting, s.newest = to.ID, to.Name, waiting, max(s.newest, to.ID)
	if err := flush(s.disk, "."); err != nil {
		return err
	}
	p.sound, p.records, p.size, p.sum = true, len(records), int64(len(data)), sum
	return nil
}

// vacate returns a file in which records can be written with nothing lost: f if it
// holds no more than they do or can be set aside, else a new one.
func (s *store) vacate(f File, records []string) (File, error) {
	if f.ID == 0 {
		return s.unused()
	}
	data, err := s.disk.read(f.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	old, damage := decode(data)
	if err != nil || errors.Is(damage, ErrNewer) {
		return s.unused()
	}
	if n := len(old); damage == nil && 0 < n && n <= len(records) && slices.Equal(old, records[:n]) {
		return f, nil
	}
	return f, s.setAside(f, data)
}

func (s *store) unused() (File, error) {
	for id := s.newest + 1; ; id++ {
		if _, err := s.disk.size(fileName(id)); errors.Is(err, fs.ErrNotExist) {
			return File{id, fileName(id)}, nil
		} else if err != nil {
			return File{}, err
		}
	}
}

// setAside keeps a copy of a damaged file. The copy is named for what it holds,
// so that trying again makes no second one and other damage never replaces it.
func (s *store) setAside(f File, data []byte) error {
	name := fmt.Sprintf("game-%06d.damaged-%08x.txt", f.ID, crc32.ChecksumIEEE(data))
	if kept, err := s.disk.read(name); err != nil || !bytes.Equal(kept, data) {
		if err := s.put(name, data); err != nil {
			return err
		}
		s.log.Warn("a game's file is damaged: it is set aside whole, and its good part is used", "file", f.Name, "copy", name)
	}
	return flush(s.disk, ".")
}

// put gives name all of data or leaves it alone. The folder is still to be synced.
func (s *store) put(name string, data []byte) error {
	s.disk.remove(draft) // usually not there; if it stays, the next line says so
	if err := write(s.disk, draft, os.O_CREATE|os.O_EXCL, data); err != nil {
		return err
	}
	return s.disk.rename(draft, name)
}
