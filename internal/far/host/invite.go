package host

import (
	"errors"

	"parlour/engine"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/houserules"
	"parlour/internal/play/situation"
)

// Invite returns a link for each far seat of a game that the table has accepted. It gives the same ones each time.
func (h *Host) Invite(c *command.Choices) ([]links.Link, error) {
	if !c.Far || c.Invitation == "" {
		return nil, errors.New("that game has no far seat")
	}
	sides := c.FarSides
	if sides == nil { // as the table will choose them
		sides = houserules.Seated(c.Game, c.Start())[1:]
	}
	return h.linksFor(links.Invitation{ID: c.Invitation, Choices: c.WithoutSecret().String()}, c.Game, sides)
}

// LinksOf returns the links of a game that is in play or parked. If they have been lost, as they are from a backup, it
// makes new ones.
func (h *Host) LinksOf(invitation string) ([]links.Link, error) {
	g := gameOf(h.shown.Load().Situation, invitation)
	if g == nil {
		return nil, errors.New("the table no longer has that game")
	}
	return h.linksFor(links.Invitation{ID: invitation, Begun: true}, g.Game, g.Sides)
}

// linksFor stores an invitation with a link for each of some sides, unless it is stored with them already.
func (h *Host) linksFor(invitation links.Invitation, game *engine.Game, sides []engine.Side) ([]links.Link, error) {
	h.inviting.Lock()
	defer h.inviting.Unlock()
	if stored, found, err := h.Links.Get(invitation.ID); err != nil {
		return nil, err
	} else if found {
		invitation = stored
	}
	had := len(invitation.Links)
	var wanted []links.Link
	for _, side := range sides {
		seat := game.Sides[side].Name
		if len(game.Sides) == 2 { // which side he has depends on who begins
			seat = ""
		}
		wanted = append(wanted, invitation.LinkFor(seat))
	}
	if len(invitation.Links) == had {
		return wanted, nil
	}
	if err := h.Links.Put(invitation, h.shown.Load().Invitations()); err != nil {
		return nil, err
	}
	return wanted, nil
}

// gameOf is the game that a situation has for an invitation, or nil.
func gameOf(s *situation.Situation, invitation string) *situation.FarGame {
	for _, g := range s.FarGames() {
		if isHosted(g) && g.Invitation == invitation {
			return g
		}
	}
	return nil
}
