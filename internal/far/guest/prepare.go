package guest

import (
	"errors"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"

	"parlour/internal/far/links"
	"parlour/internal/play/command"
)

// Prepare checks a pasted link, and calls nobody. It returns the choices to put to the table, and the host's name for
// the players to see. The link is stored and called only once the table has accepted just those choices.
func (g *Guest) Prepare(pasted string) (c *command.Choices, hostName string, err error) {
	host, secret, err := links.ParseAddress(pasted)
	if err != nil {
		return nil, "", err
	}
	invitation, found, err := g.Links.Find(func(i links.Invitation) bool {
		_, has := i.LinkWith(secret)
		return has
	})
	switch {
	case err != nil:
		return nil, "", err
	case found && invitation.Host == "":
		return nil, "", errors.New("that link is this table's own: open it in a browser, or paste it at another table")
	case !found || invitation.Host != host.String():
		// A link that comes with a new address is a new invitation until it is accepted, so that the old address stands.
		invitation = links.Invitation{ID: links.NewID(), Host: host.String(), Links: []links.Link{{Secret: secret}}}
	}
	g.pasted.add(invitation)
	c, err = command.ParseChoices(url.Values{"join": {invitation.ID}})
	return c, host.Host, err
}

// pastedLinks holds the links that the table may yet accept. It is safe for concurrent use.
type pastedLinks struct {
	asked atomic.Pointer[command.Choices] // the table's latest request, or nil

	mu          sync.Mutex
	invitations []links.Invitation // the latest last
}

// add forgets all but the last few, and the one that the table has asked about, however many are pasted meanwhile.
func (p *pastedLinks) add(invitation links.Invitation) {
	const mostKept = 8
	p.mu.Lock()
	defer p.mu.Unlock()
	p.invitations = append(p.invitations, invitation)
	if len(p.invitations) <= mostKept {
		return
	}
	oldest := 0
	if asked := p.asked.Load(); asked != nil && asked.Invitation == p.invitations[0].ID {
		oldest = 1
	}
	p.invitations = slices.Delete(p.invitations, oldest, oldest+1)
}

func (p *pastedLinks) get(id string) (_ links.Invitation, found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.invitations, func(i links.Invitation) bool { return i.ID == id }); i >= 0 {
		return p.invitations[i], true
	}
	return links.Invitation{}, false
}

// ErrNoLink means that a game's link is not stored, as after a restore from a backup.
var ErrNoLink = errors.New("this table no longer has the game's link")

// destination finds the link of an invitation that the table wants to call, and stores it if it is new.
func (g *Guest) destination(id string, inUse []string) Destination {
	var storing sync.Mutex
	return func() (host, secret string, err error) {
		storing.Lock()
		defer storing.Unlock()
		invitation, found, err := g.Links.Get(id)
		if err == nil && !found {
			if invitation, found = g.pasted.get(id); !found {
				return "", "", ErrNoLink
			}
			err = g.Links.Put(invitation, inUse)
		}
		if err != nil {
			return "", "", err
		}
		if invitation.Host == "" || len(invitation.Links) == 0 {
			return "", "", ErrNoLink
		}
		return invitation.Host, invitation.Links[0].Secret, nil
	}
}
