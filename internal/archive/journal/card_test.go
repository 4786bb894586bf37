package journal

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"syscall"
)

// card is a disk in memory that forgets what was not synced.
type card struct {
	files   map[string]*inode
	durable map[string]*inode // the folder as it was last synced

	unread func(name string) error // if it returns an error, reading fails; "." is the folder

	writes int                   // calls that change or sync something
	fault  func(write int) error // if it returns an error, that write fails
}

type inode struct {
	data    []byte
	durable []byte // as long as the part of data that the kernel takes to be clean
}

func newCard() *card {
	return &card{files: map[string]*inode{}, durable: map[string]*inode{}}
}

// cardWith returns a card whose first game has this file.
func cardWith(data []byte) *card {
	c := newCard()
	c.files[fileName(1)] = &inode{slices.Clone(data), slices.Clone(data)}
	c.durable = maps.Clone(c.files)
	return c
}

// A fate is what a power cut makes of all that was not synced.
type fate struct {
	name      string
	keepNames string // a pattern for the names whose changes are kept
	keep      func(unsynced []byte) []byte
}

var fates = []fate{
	{"all forgotten", "", func([]byte) []byte { return nil }},
	{"all kept", "*", func(b []byte) []byte { return b }},
	{"names without data", "*", func([]byte) []byte { return nil }},
	{"data without names", "", func(b []byte) []byte { return b }},
	{"first half kept", "*", func(b []byte) []byte { return b[:len(b)/2] }},
	{"second half kept", "*", func(b []byte) []byte { return append(make([]byte, len(b)/2), b[len(b)/2:]...) }},
	{"a later name without an earlier", "game-??????.txt", func([]byte) []byte { return nil }},
	{"zeros", "*", func(b []byte) []byte { return make([]byte, len(b)) }},
}

// cut returns the card as the next boot finds it.
func (c *card) cut(f fate) *card {
	kept := func(name string, _ *inode) bool {
		match, _ := path.Match(f.keepNames, name)
		return match
	}
	names := maps.Clone(c.durable)
	maps.DeleteFunc(names, kept)
	for name, n := range c.files {
		if kept(name, n) {
			names[name] = n
		}
	}
	after := newCard()
	for name, n := range names {
		data := slices.Concat(n.durable, f.keep(n.data[len(n.durable):]))
		after.files[name] = &inode{data, slices.Clone(data)}
	}
	after.durable = maps.Clone(after.files)
	return after
}

func (c *card) write() error {
	c.writes++
	if c.fault == nil {
		return nil
	}
	return c.fault(c.writes)
}

func (c *card) claim() (bool, error)  { return false, nil }
func (c *card) syncNewFolders() error { return nil }
func (c *card) release()              {}
func (c *card) writable() error       { return nil }

func (c *card) names() ([]string, error) {
	if err := c.reading("."); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(c.files)), nil
}

func (c *card) reading(name string) error {
	if c.unread == nil {
		return nil
	}
	return c.unread(name)
}

func (c *card) size(name string) (int64, error) {
	data, err := c.read(name)
	return int64(len(data)), err
}

func (c *card) read(name string) ([]byte, error) {
	if err := c.reading(name); err != nil {
		return nil, err
	}
	if c.files[name] == nil {
		return nil, fs.ErrNotExist
	}
	return slices.Clone(c.files[name].data), nil
}

func (c *card) open(name string, flag int) (file, error) {
	switch create, exists := flag&os.O_CREATE != 0, name == "." || c.files[name] != nil; {
	case create && exists:
		return nil, syscall.EEXIST
	case create:
		if err := c.write(); err != nil {
			return nil, err
		}
		c.files[name] = new(inode)
	case !exists:
		return nil, fs.ErrNotExist
	}
	return handle{c, c.files[name]}, nil
}

func (c *card) rename(from, to string) error {
	err := c.write()
	if err == nil {
		c.files[to] = c.files[from]
		delete(c.files, from)
	}
	return err
}

func (c *card) remove(name string) error {
	if c.files[name] == nil {
		return fs.ErrNotExist
	}
	err := c.write()
	if err == nil {
		delete(c.files, name)
	}
	return err
}

// handle is an open file, or with no inode the folder.
type handle struct {
	card *card
	*inode
}

func (h handle) Close() error { return nil }

// Write writes half of the data when it fails.
func (h handle) Write(data []byte) (int, error) {
	err := h.card.write()
	if err != nil {
		data = data[:len(data)/2]
	}
	h.data = append(h.data, data...)
	return len(data), err
}

// Sync fails as Linux does: the data can still be read, but will never be stored.
func (h handle) Sync() error {
	err := h.card.write()
	switch {
	case h.inode == nil && err == nil:
		h.card.durable = maps.Clone(h.card.files)
	case h.inode == nil:
	case err == nil:
		h.durable = append(h.durable, h.data[len(h.durable):]...)
	default:
		h.durable = append(h.durable, make([]byte, len(h.data)-len(h.durable))...)
	}
	return err
}
