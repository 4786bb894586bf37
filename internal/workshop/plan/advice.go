package plan

import (
	"cmp"
	"fmt"
	"slices"

	"parlour/internal/workshop/magnet"
)

// change is one thing that a builder could do differently.
type change struct {
	what  string // as keys of the configuration
	apply func(*magnet.Cell)
}

// cure is a change that would make a board good, or better.
type cure struct {
	keys  string
	Usual Misses
	good  bool
}

// changes lists what could be done to a cell, in groups of which one each may be chosen.
func changes(c magnet.Cell) (groups [][]change) {
	var magnets, gaps, lies []change
	for _, d := range []magnet.Disc{{Diameter: 6, Height: 3}, {Diameter: 8, Height: 3}, {Diameter: 10, Height: 3}, {Diameter: 12, Height: 3}} {
		if d != c.Magnet && d.Pull(c.Pitch) < dragLimit && d.Diameter < c.Pitch/2 {
			magnets = append(magnets, change{fmt.Sprintf(`magnet = "%gx%g"`, d.Diameter, d.Height), func(c *magnet.Cell) { c.Magnet = d }})
		}
	}
	least := 4.0 // a lid and a mat
	if c.Sensor == magnet.Upright {
		least += magnet.ReedLength / 2
	}
	for _, gap := range []float64{c.Gap + 2, c.Gap - 2, least + 1.5} {
		if gap >= least && gap != c.Gap {
			gaps = append(gaps, change{fmt.Sprintf("gap = %.3g", gap), func(c *magnet.Cell) { c.Gap = gap }})
		}
	}
	if offset := float64(int(c.Pitch/2)) / 2; c.Sensor == magnet.Flat && (c.Angle != 45 || c.Offset != offset) {
		lies = append(lies, change{fmt.Sprintf("angle = 45, offset = %g", offset), func(c *magnet.Cell) { c.Angle, c.Offset = 45, offset }})
	}
	if c.Play == 0 || c.Play > 2 {
		play := cmp.Or(min(c.Play, 2), 3)
		lies = append(lies, change{fmt.Sprintf("wells with play = %g", play), func(c *magnet.Cell) { c.Play = play }})
	}
	return [][]change{lies, magnets, gaps}
}

// findCures lists up to three ways to mend a board that is not good, the simplest first. If
// no change or pair of changes makes it good, they are those that help most.
func findCures(v Verdict) []cure {
	if v.good() {
		return nil
	}
	type scored struct {
		cure
		excess float64
	}
	var tried []scored
	try := func(keys string, apply ...func(*magnet.Cell)) {
		const tries = 20_000
		c := v.Cell
		for _, f := range apply {
			f(&c)
		}
		t := newTrial(c)
		usual := t.misses(usualScatter, tries)
		over := usual.worst() / usualLimit
		if over <= 1 {
			over = excess(usual, t.misses(carelessScatter, tries))
		}
		if drags := (Verdict{Cell: c, Pull: c.Magnet.Pull(c.Pitch)}).drags(); !drags && (over <= 1 || usual.worst() < v.Usual.worst()/2) {
			tried = append(tried, scored{cure{keys, usual, over <= 1}, over})
		}
	}
	groups := changes(v.Cell)
	for _, one := range slices.Concat(groups...) {
		try(one.what, one.apply)
	}
	for i, group := range groups {
		for _, one := range group {
			for _, other := range slices.Concat(groups[i+1:]...) {
				if !slices.ContainsFunc(tried, func(s scored) bool { return s.good && (s.keys == one.what || s.keys == other.what) }) {
					try(one.what+", "+other.what, one.apply, other.apply)
				}
			}
		}
	}
	slices.SortStableFunc(tried, func(a, b scored) int { return cmp.Compare(max(a.excess, 1), max(b.excess, 1)) })
	var cures []cure
	for _, s := range tried[:min(len(tried), 3)] {
		if s.good || !tried[0].good {
			cures = append(cures, s.cure)
		}
	}
	return cures
}
