package far_test

import (
	"slices"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/hw"
	"parlour/internal/play/situation"
)

// TestEveryFarPlayCanBeMadeByItsBlinks has two men enter from the bar. A far player may choose any play, also one in
// which a man goes on further than the rules allow until the other has entered.
func TestEveryFarPlayCanBeMadeByItsBlinks(t *testing.T) {
	position, _ := backgammon.Game.Parse("black:Kc9xAAl34MQAZA")
	spin := engine.Spin{2, 2}
	for _, move := range position.Moves(spin) {
		for _, blotIsOffItsCell := range []bool{false, true} {
			w := newWorld(t, 1, spin)
			w.near.disk.games = [][]string{{
				"start\tbackgammon\t" + position.String() + "\t2026-01-01T00:00:00Z", "leads\tblack", "far\t\tblack", "spin\t2-2",
			}}
			w.near.cutPower()
			w.near.lay(playable(backgammon.Game).Placement, position)
			if w.finish(); blotIsOffItsCell {
				delete(w.near.pieces, hw.Cell{Board: hw.Reed, File: 3})
				w.near.pieces[hw.Cell{Board: hw.Reed, File: 3, Rank: 1}] = hw.Round
			}
			w.near.boot()
			w.near.give("far " + position.Notate(move))
			w.finish()
			for n := 0; !w.near.shown.AwaitsOK(); n++ {
				s := w.near.shown
				if n > 8 || len(s.Carries) == 0 || slices.Contains([]situation.Code{situation.Mismatch, situation.WrongPiece}, s.Code) {
					t.Errorf("%s %v: the blinks have led to %s", position.Notate(move), blotIsOffItsCell, s.Code)
					break
				}
				w.near.carry(s.Carries[0])
				w.wait(2 * time.Second)
			}
			if w.near.pressAndWait(hw.OK); w.near.game().Position() != move.After {
				t.Errorf("%s was not taken", position.Notate(move))
			}
		}
	}
}
