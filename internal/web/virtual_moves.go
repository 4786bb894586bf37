package web

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"

	"parlour/hw"
	"parlour/hw/sim"
	"parlour/internal/play/situation"
)

// This file moves single pieces on the virtual table.

func (v *virtual) lift(form url.Values) error {
	id, _ := strconv.Atoi(form.Get("piece")) // a bad number gives 0, which no piece has
	return v.pieces.lift(id)
}

func (v *virtual) put(form url.Values) error {
	id, _ := strconv.Atoi(form.Get("piece"))
	cell := form.Get("cell")
	if err := v.checkCell(cell); err != nil {
		return err
	}
	return v.pieces.put(id, cell)
}

// checkCell accepts a cell of this table, or none.
func (v *virtual) checkCell(cell string) error {
	has := func(b board) bool { return slices.Contains(b.Cells, cell) }
	if cell != "" && !slices.ContainsFunc(v.bareMat().Boards, has) {
		return fmt.Errorf("this table has no cell %.20q", cell)
	}
	return nil
}

// carryHeight is how high a piece is dragged in a game, in cell widths. No sensor feels it there.
const carryHeight = 2

// drag moves the magnet of the piece in hand. On bare boards it slides along the mat.
func (v *virtual) drag(form url.Values) error {
	id, _ := strconv.Atoi(form.Get("piece"))
	i := v.pieces.index(id)
	if i < 0 {
		return errGone
	}
	if err := v.checkCell(form.Get("cell")); err != nil {
		return err
	}
	east, eastErr := readOffset(form, "east")
	north, northErr := readOffset(form, "north")
	if err := cmp.Or(eastErr, northErr); err != nil {
		return err
	}
	if id != v.pieces.Hand { // another window has put it down
		return nil
	}
	v.pieces.endDrag = func() { v.model.Move(id, hw.None, sim.Position{}) }
	cell, err := hw.ParseCell(form.Get("cell"))
	if err != nil { // there is no cell, so the piece is off the boards
		v.pieces.endDrag()
		return nil
	}
	pitch := v.Config.Cell(cell.Board).Pitch
	to := sim.Position{Cell: cell, East: east * pitch, North: north * pitch}
	if v.pieces.mat.Game != nil && v.View().State != situation.StateTesting {
		to.Up = carryHeight * pitch
	}
	v.model.Move(id, v.pieces.Tokens[i].magnet(), to)
	return nil
}

func readOffset(form url.Values, name string) (float64, error) {
	offset, err := strconv.ParseFloat(cmp.Or(form.Get(name), "0"), 64)
	if err != nil || math.IsNaN(offset) || math.Abs(offset) > 1 {
		return 0, fmt.Errorf("%s is how far the piece is from the cell's middle, in cells: write a number from -1 to 1", name)
	}
	return offset, nil
}
