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
}

// place is what is known of a game's file. The zero place is a game with none.
type place struct {
	claim, id int // the folder, as a count of store.claims, and the number in it

	// If sound, the file is durable and holds exactly so many records. If not, it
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
	return nil
}

// last reads the good part of the newest game, and reports whether its file is
// damaged. An older game never stands in for one that cannot be read.
func (s *store) last(valid func([]string) int) (records []string, p place, damaged bool) {
	name := fileName(s.newest)
	data, err := s.disk.read(name)
	if s.newest == 0 || errors.Is(err, fs.ErrNotExist) {
		return nil, place{}, false
	}
	if err == nil {
		records, err = decode(data)
	}
	if err != nil && !errors.Is(err, ErrDamaged) {
		s.log.Warn("the last game cannot be resumed, and is left as it is", "file", name, "cause", err)
		return nil, place{}, false
	}
	good := len(records)
	if valid != nil && good > 0 {
		good = valid(records)
	}
	damaged = err != nil || good < len(records) || good == 0
	records = records[:good:good]

	// A daemon that was killed may have left records that are not yet durable.
	clean, sum := encode(s.newest, records)
	sound := bytes.Equal(data, clean) && !damaged
	durable := cmp.Or(flush(s.disk, name), flush(s.disk, ".")) == nil
	return records, place{s.claims, s.newest, sound && durable, good, int64(len(data)), sum}, damaged
}

// save makes the game at p durable, with all these records.
func (s *store) save(p *place, records []string) error {
	if err := s.attach(); err != nil {
		return err
	}
	if p.claim != s.claims {
		*p = place{claim: s.claims}
	}
	if p.sound {
		if size, err := s.disk.size(fileName(p.id)); err == nil && size == p.size {
			return s.extend(p, records)
		}
	}
	return s.rewrite(p, records)
}

func (s *store) extend(p *place, records []string) error {
	data, sum := p.sum.encode(records[p.records:])
	if err := write(s.disk, fileName(p.id), os.O_APPEND, data); err != nil {
		p.sound = false
		return err
	}
	p.records, p.size, p.sum = len(records), p.size+int64(len(data)), sum
	return nil
}

// rewrite replaces the game's file, or makes it, in one step.
func (s *store) rewrite(p *place, records []string) error {
	p.sound = false
	id, err := s.vacate(p.id, records)
	if err != nil {
		return err
	}
	if len(records) == 0 { // all of it was damage
		if err := s.disk.remove(fileName(id)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return flush(s.disk, ".")
	}
	data, sum := encode(id, records)
	if err := s.put(fileName(id), data); err != nil {
		return err
	}
	p.id, s.newest = id, max(s.newest, id)
	if err := flush(s.disk, "."); err != nil {
		return err
	}
	*p = place{s.claims, id, true, len(records), int64(len(data)), sum}
	return nil
}

// vacate returns a number under which records can be written with nothing lost:
// id if its file holds no more than they do or can be set aside, else a new one.
func (s *store) vacate(id int, records []string) (int, error) {
	if id == 0 {
		return s.unused()
	}
	data, err := s.disk.read(fileName(id))
	if errors.Is(err, fs.ErrNotExist) {
		return id, nil
	}
	old, damage := decode(data)
	if err != nil || errors.Is(damage, ErrNewer) {
		return s.unused()
	}
	if n := len(old); damage == nil && 0 < n && n <= len(records) && slices.Equal(old, records[:n]) {
		return id, nil
	}
	return id, s.setAside(id, data)
}

func (s *store) unused() (int, error) {
	for id := s.newest + 1; ; id++ {
		if _, err := s.disk.size(fileName(id)); errors.Is(err, fs.ErrNotExist) {
			return id, nil
		} else if err != nil {
			return 0, err
		}
	}
}

// setAside keeps a copy of a damaged file. The copy is named for what it holds,
// so that trying again makes no second one and other damage never replaces it.
func (s *store) setAside(id int, data []byte) error {
	name := fmt.Sprintf("game-%06d.damaged-%08x.txt", id, crc32.ChecksumIEEE(data))
	if kept, err := s.disk.read(name); err != nil || !bytes.Equal(kept, data) {
		if err := s.put(name, data); err != nil {
			return err
		}
		s.log.Warn("a game's file is damaged: it is set aside whole, and its good part is used", "file", fileName(id), "copy", name)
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
