package web

import (
	"net/http"

	"parlour/internal/play/command"
	"parlour/internal/web/safepage"
)

// This file takes what is asked for on the virtual table's own chooser. Its visitor is at the table, so no ok is needed.

const (
	choosePath = "/choose"
	linksPath  = "/choose/links"
)

// choose lays out what was chosen, and leads to the table or to a far game's links.
func (v *virtual) choose(w http.ResponseWriter, r *http.Request, c *command.Choices) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !c.ShowLinks {
		v.layOutChoices(c)
	}
	next := "/"
	if wantsLinks(c) {
		v.invited, next = c, linksPath
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
	return nil
}

func (v *virtual) layOutChoices(c *command.Choices) {
	before := v.View()
	v.command(command.Command{Verb: command.Choose, Choices: c})
	switch {
	case c.Resume:
		v.layParked(before, c.Game, c.Skip)
	case !c.Lesson:
		v.layChosen(c)
	}
}

// lastLinks shows the links that were last asked for.
func (v *virtual) lastLinks(form chooser) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v.mu.Lock()
		invited := v.invited
		v.mu.Unlock()
		if invited == nil {
			http.Redirect(w, r, choosePath, http.StatusSeeOther)
			return
		}
		form.showLinks(w, r, invited)
	}
}

// joinPage is the data for join.html.
type joinPage struct{ Name, Link, HostName, Parking string }

// join names the host of a link, and calls it once the visitor has confirmed that name. followRequests then lays out
// its game.
func (v *virtual) join(w http.ResponseWriter, r *http.Request, pasted string) error {
	c, hostName, err := v.Far.Guest.Prepare(pasted)
	if err != nil {
		return err
	}
	if r.PostForm.Get("call") != hostName {
		page := joinPage{v.tableName(), pasted, hostName, v.parkingWarning(situationOf(v.View()))}
		safepage.WriteForm(w, http.StatusOK, pages().Lookup("join.html"), page)
		return nil
	}
	v.command(command.Command{Verb: command.Choose, Choices: c})
	http.Redirect(w, r, "/", http.StatusSeeOther)
	return nil
}
