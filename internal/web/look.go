package web

import (
	"fmt"
	"slices"

	"parlour/internal/table"
)

// look returns the virtual table's events.
func (v *virtual) look() []event {
	v.mu.Lock()
	defer v.mu.Unlock()
	if now := v.View(); now != v.seen || v.pieces.Version != v.version {
		v.follow(now)
		mat, shown, words := v.scene(now)
		v.seen, v.version = now, v.pieces.Version
		v.drawn = []event{v.box, encode("mat", mat), encode("pieces", shown), encode("view", words)}
	}
	return append(slices.Clip(v.drawn),
		encode("lights", v.eye.see(v.model.Lit())),
		encode("buttons", v.buttons.pressed()),
		encode("beeps", v.model.Beeps()),
		encode("broken", v.broken))
}

// follow brings the looks of the mat and the pieces up to date with the table.
func (v *virtual) follow(now *table.View) {
	if now.Mat.Game != v.left {
		v.left = nil
	}
	if now.Mat.Game == nil || now.Mat.Game != v.pieces.mat.Game {
		return
	}
	if now.State == table.Ready && now != v.seen {
		v.start = now.Start // a hand may have made it another
	}
	v.pieces.resemble(now.Mat, now.Position)
}

// scene is what the page draws. That is the game that was laid out, but the
// sensor test shows every sensor, and a set-up lit by next has its own mat.
func (v *virtual) scene(now *table.View) (mat, pieces, view) {
	laid, other, words := v.pieces.mat.Game, now.Mat.Game, v.viewOf(now)
	switch {
	case laid == nil || now.State == table.Testing:
		return v.bareMat(), v.pieces, words
	case other == nil || other == laid:
	case now.State == table.Playing || now.State == table.Faulty:
		words.Headline, words.Colour = other.Title+" is unfinished", ""
		if v.beginsEmpty() { // the table cannot see that an empty board was meant
			words.Prompt = fmt.Sprintf("To give it up and play %s, hold back for two seconds, then press ok.", laid.Title)
		}
	case other != v.left:
		words.Headline, words.Prompt = "A set-up is showing", words.Prompt+" Or choose it above to lay it out."
		return v.matOf(now.Mat, now.Start), pieces{Version: v.pieces.Version, Tokens: []token{}}, words
	}
	m := v.matOf(v.pieces.mat, v.start)
	if o, err := v.offer(laid); err == nil {
		m.Setup = indexOf(laid, o.Setups, v.start)
	}
	return m, v.pieces, words
}

func (v *virtual) beginsEmpty() bool { return len(v.pieces.mat.Lay(v.start)) == 0 }
