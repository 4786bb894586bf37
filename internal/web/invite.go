package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"

	"parlour/engine"
	"parlour/internal/far/guest"
	"parlour/internal/far/host"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// FarPlay is what the pages need to invite far players, and to join other tables.
type FarPlay struct {
	Host  *host.Host
	Guest *guest.Guest
	Port  *FarPort
}

func (s Source) farIsOn() bool { return s.Far != nil && s.currentConfig().Far.Enabled }

// farOpponent is the choice of a far player, in the form's list of levels.
const farOpponent = "far"

// withInvitation returns the form for a new game as command.ParseChoices is to read it. A far game gets a new invitation.
// A visitor may never name one, for he could then be given another game's links.
func withInvitation(sent url.Values) url.Values {
	form := url.Values{}
	for name, values := range sent {
		if !slices.Contains([]string{"invitation", "join", "links"}, name) {
			form[name] = values
		}
	}
	farSeats := slices.DeleteFunc(slices.Clone(form["far"]), func(seat string) bool { return seat == "0" || seat == "1" })
	if form.Get("level") == farOpponent {
		form.Del("level")
		if len(farSeats) == 0 {
			form.Set("far", "1")
		}
	}
	if len(farSeats) > 0 && form.Get("position") == "" { // a seat that is far takes part
		form["seats"] = slices.Concat(form["seats"], farSeats)
	}
	if form.Has("far") {
		form.Set("invitation", links.NewID())
	}
	return form
}

// wantsLinks reports whether whoever made some choices is to be given links, once the table has accepted them.
func wantsLinks(c *command.Choices) bool { return c.Far || c.ShowLinks }

// checkInvitation refuses choices whose links would be of no use, or whose game would not be fair.
func (s Source) checkInvitation(r *http.Request, c *command.Choices) error {
	saysWhoPlays := c.SetUp != nil || c.Position != nil
	switch {
	case !wantsLinks(c):
		return nil
	case c.GivesSecret():
		return errors.New("against a far player, nobody may know the hidden field: leave field= out of the position")
	case c.Far && len(c.Game.Sides) > 2 && !saysWhoPlays:
		return errors.New("each link is for one seat: tick the seats that play, and those that are far")
	}
	_, _, err := s.linkBase(r)
	return err
}

// hostedGame is an unfinished game or match to which this table has invited somebody.
type hostedGame struct {
	Game       *engine.Game
	Invitation string
	Status     far.Status
}

func hostedGames(current *situation.Situation) (hosted []hostedGame) {
	add := func(g hostedGame) {
		isListed := slices.ContainsFunc(hosted, func(other hostedGame) bool { return other.Invitation == g.Invitation })
		if g.Invitation != "" && !isListed {
			hosted = append(hosted, g)
		}
	}
	for _, g := range slices.Backward(current.FarGames()) {
		if !g.Guest && g.Status != far.Over {
			add(hostedGame{g.Game, g.Invitation, g.Status})
		}
	}
	if c := current.Chosen; c != nil && c.Far {
		add(hostedGame{c.Game, c.Invitation, far.Invited})
	}
	return hosted
}

// readLostLinks returns the choice to see a game's links again.
func readLostLinks(current *situation.Situation, invitation string) (*command.Choices, error) {
	for _, g := range hostedGames(current) {
		if g.Invitation == invitation {
			return command.ParseChoices(url.Values{"game": {g.Game.Name}, "links": {invitation}})
		}
	}
	return nil, errors.New("that game is over, or has been put away: invite your opponent to a new one")
}

// linksPage is the data for links.html.
type linksPage struct {
	Name, Path, Table string
	Game              *engine.Game
	Again             bool // the links were lost
	Refusal           string
	Reach             reach
	Links             []shownLink
}

type shownLink struct {
	Seat    string // its title, if the game has several far seats
	Address string
	QR      qrCode
}

// showLinks gives a visitor the links for some choices. The caller has made sure that he made them, and that the table
// has accepted them.
func (c chooser) showLinks(w http.ResponseWriter, r *http.Request, accepted *command.Choices) {
	page := linksPage{Name: c.tableName(), Path: c.path, Table: c.tablePath, Game: accepted.Game, Again: accepted.ShowLinks}
	status := http.StatusOK
	if err := c.addLinks(&page, r, accepted); err != nil {
		status, page.Refusal, page.Links = http.StatusServiceUnavailable, capital(err.Error())+".", nil
	}
	writePage(w, status, "links.html", page)
}

func (c chooser) addLinks(page *linksPage, r *http.Request, accepted *command.Choices) error {
	base, from, err := c.linkBase(r)
	if err != nil {
		return err
	}
	page.Reach = from
	seats, err := c.linksFor(accepted)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		link := shownLink{Seat: capital(seat.Seat), Address: links.Address(base, seat.Secret)}
		if link.QR, err = qrCodeOf(link.Address); err != nil {
			return err
		}
		page.Links = append(page.Links, link)
	}
	return nil
}

func (s Source) linksFor(accepted *command.Choices) ([]links.Link, error) {
	if !accepted.ShowLinks {
		return s.Far.Host.Invite(accepted)
	}
	if next := situationOf(s.View()).Chosen; next != nil && next.Invitation == accepted.Invitation { // it has yet to begin
		return s.Far.Host.Invite(next)
	}
	return s.Far.Host.LinksOf(accepted.Invitation)
}
