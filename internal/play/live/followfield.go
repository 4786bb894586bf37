package live

import (
	"slices"

	"parlour/engine"
	"parlour/engine/touche"
	"parlour/internal/play/stored"
)

// A guest does not know Touché's field. It plays on a guess, which this file corrects with each colour that the host shows.

// learnLandings takes in the colours that the move with index n showed at the host.
func (f *follower) learnLandings(n int, move engine.Move) (possible bool) {
	secret, hasSecret := f.At(n).(engine.Secret)
	return !hasSecret || f.learn(secret.Landings(move), f.hostsTurn(n).Colours)
}

// learn corrects the guess at Touché's field, so that some pawns show the host's colours. It fails if that goes against
// any colour that the host has shown before.
func (f *follower) learn(pawns []engine.Piece, colours []string) (possible bool) {
	if _, hasSecret := f.Start.(engine.Secret); !hasSecret {
		return true
	}
	pawns = slices.DeleteFunc(pawns, func(p engine.Piece) bool { return p.Spot == engine.Off })
	if len(pawns) != len(colours) {
		return false
	}
	for i := range pawns {
		if pawns[i].Side, possible = f.seatedSide(colours[i]); !possible {
			return false
		}
	}
	start, possible := touche.Learn(f.Start, slices.Concat(f.knownColours(), pawns))
	if _, over := start.Result(); !possible || over {
		return false
	}
	if start != f.Start {
		field, _ := start.(engine.Secret).Reveal()
		f.record(stored.FieldRecord(field, false))
	}
	return true
}

// knownColours lists the pawns as the host has shown them so far.
func (f *follower) knownColours() (seen []engine.Piece) {
	if f.tablesSide() == engine.Nobody { // the start's colours are still a guess
		return nil
	}
	seen = f.Start.Pieces()
	for _, play := range f.plays {
		seen = append(seen, play.Shown...)
	}
	return seen
}

// learnWholeField takes in the field that the host reveals at the end. It fails if the host has shown other colours.
func (f *follower) learnWholeField(field string) (possible bool) {
	if _, hasSecret := f.Start.(engine.Secret); !hasSecret {
		return true
	}
	start, err := touche.WithField(f.Start, field)
	if err != nil {
		return false
	}
	if learnt, _ := touche.Learn(start, f.knownColours()); learnt != start {
		return false
	}
	whole, _ := start.(engine.Secret).Reveal()
	f.record(stored.FieldRecord(whole, true))
	return true
}
