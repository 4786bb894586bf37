// Package links keeps the secrets of far seats: those that this table has given out, and those that it has been given.
//
// They have a file of their own, so that no journal, trace, backup or bug report holds one. A game knows only its
// invitation, which is no secret.
package links

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"parlour/internal/sys/atomicfile"
	"parlour/internal/sys/textfile"
)

// FileName is the file's name in the data folder.
const FileName = "links.json"

const (
	version  = 1
	maxBytes = 1 << 20

	// mostKept is how many invitations are remembered, apart from those whose games may go on.
	mostKept = 64
)

// Link is what lets somebody play a seat.
type Link struct {
	Seat   string `json:"seat,omitzero"` // a side's name, or empty for the one far seat of a game
	Secret string `json:"secret"`
}

// Invitation is a far game or match, with its links.
type Invitation struct {
	ID    string `json:"id"`
	Links []Link `json:"links"`

	Host    string `json:"host,omitzero"`    // for a guest, the address to call; else empty
	Choices string `json:"choices,omitzero"` // for a host, the form that was accepted at the table
	Begun   bool   `json:"begun,omitzero"`   // its first game has been stored
}

type contents struct {
	Version     int          `json:"version"`
	Invitations []Invitation `json:"invitations"` // the latest last
}

// File is the links in a data folder. It is safe for concurrent use. Its methods wait for the disk, so they are not
// for the table's loop.
type File struct {
	path string

	mu          sync.Mutex
	invitations []Invitation
	isRead      bool
}

// Open returns the links of a data folder. It reads them when they are first needed.
func Open(dir string) *File { return &File{path: filepath.Join(dir, FileName)} }

// NewID names a new invitation.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }

// read loads the file, unless that has been done. A folder with none is looked at again, as its disk may come late.
func (f *File) read() error {
	if f.isRead {
		return nil
	}
	text, err := textfile.ReadUpTo(f.path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("the far seats' links cannot be read: %w", err)
	}
	var c contents
	err = json.Unmarshal(textfile.Decode(text), &c) // its error could quote a secret
	switch {
	case c.Version > version:
		return fmt.Errorf("%s is from a later release: update Parlour", FileName)
	case err != nil, c.Version != version:
		return fmt.Errorf("%s is damaged: delete it, and ask for each game's links again", FileName)
	}
	f.invitations, f.isRead = c.Invitations, true
	return nil
}

// Find returns the latest invitation that fits.
func (f *File) Find(fits func(Invitation) bool) (_ Invitation, found bool, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.read(); err != nil {
		return Invitation{}, false, err
	}
	for _, invitation := range slices.Backward(f.invitations) {
		if fits(invitation) {
			return invitation, true, nil
		}
	}
	return Invitation{}, false, nil
}

// Get returns the invitation that has a name.
func (f *File) Get(id string) (_ Invitation, found bool, err error) {
	return f.Find(func(i Invitation) bool { return i.ID == id })
}

// LinkWith returns the invitation's link that has a secret. How long it takes says nothing of the secrets.
func (i Invitation) LinkWith(secret string) (_ Link, found bool) {
	for _, link := range i.Links {
		if secret != "" && subtle.ConstantTimeCompare([]byte(link.Secret), []byte(secret)) == 1 {
			return link, true
		}
	}
	return Link{}, false
}

// Put stores an invitation, in place of any with its name. To make room it forgets the oldest, but none of those in use.
func (f *File) Put(invitation Invitation, inUse []string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.read(); err != nil {
		return err
	}
	kept := slices.DeleteFunc(slices.Clone(f.invitations), func(i Invitation) bool { return i.ID == invitation.ID })
	kept = append(kept, invitation)
	old := max(len(kept)-mostKept, 0)
	kept = slices.Concat(slices.DeleteFunc(kept[:old], func(i Invitation) bool { return !slices.Contains(inUse, i.ID) }), kept[old:])

	text, _ := json.MarshalIndent(contents{version, kept}, "", " ") // it is strings and lists of them
	if err := atomicfile.Write(f.path, append(text, '\n'), 0o600); err != nil {
		return fmt.Errorf("the link cannot be saved: %w", err)
	}
	f.invitations, f.isRead = kept, true
	return nil
}

// LinkFor returns a seat's link. If the invitation has none, it gains one, and must be stored again.
func (i *Invitation) LinkFor(seat string) Link {
	if n := slices.IndexFunc(i.Links, func(l Link) bool { return l.Seat == seat }); n >= 0 {
		return i.Links[n]
	}
	link := Link{Seat: seat, Secret: rand.Text()} // 130 random bits
	i.Links = append(slices.Clip(i.Links), link)
	return link
}
