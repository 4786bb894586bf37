package referee

import (
	"slices"

	"parlour/engine"
)

// This file reads turns with the Indicator, whose arrows are played in any order.

// stage is an engine.Stage with its picture and its gap.
type stage struct {
	engine.Stage
	picture picture
	chores  []engine.Step // of the branches that lead here
	allowed bool          // it is on the way to a move that the terms allow

	gap   gap // beyond what is owed
	loose int // pieces of the gap that no chore accounts for
}

// prepare works out all that the spin allows, so that a lift has only to compare.
// A doublet can have thousands of stages, so each picture comes from the one before.
func (t *turn) prepare() {
	t.stages = nil
	if len(t.legal()) == 0 {
		return
	}
	stages, spots := t.position.(engine.Spinner).Stages(t.terms.Spin), len(t.spots)
	t.stages = make([]stage, len(stages))
	counts, pictures := make([]uint8, len(stages)*spots), make(picture, len(stages)*spots)
	for _, piece := range t.position.Pieces() {
		if piece.Spot != engine.Off {
			counts[piece.Spot]++
		}
	}
	for i, s := range stages {
		st, count := &t.stages[i], counts[i*spots:][:spots]
		st.Stage, st.picture = s, pictures[i*spots:][:spots]
		for at, n := range count {
			st.picture[at].count = min(n, uint8(len(t.board.Spots[at])))
		}
		for _, b := range s.Next {
			apply(counts[b.Stage*spots:][:spots], count, b.Steps)
			t.stages[b.Stage].addChores(st.chores)
			t.stages[b.Stage].addChores(b.Steps[1:])
		}
	}
	for i := range slices.Backward(stages) {
		st := &t.stages[i]
		st.allowed = len(st.Next) == 0 && (t.terms.Only == nil || t.terms.Only.After == st.Position) ||
			slices.ContainsFunc(st.Next, func(b engine.Branch) bool { return t.stages[b.Stage].allowed })
	}
}

// apply sets after to the pieces on each spot once steps are made.
func apply(after, before []uint8, steps []engine.Step) {
	copy(after, before)
	for _, step := range steps {
		if step.From != engine.Off {
			after[step.From]--
		}
		if step.To != engine.Off {
			after[step.To]++
		}
	}
}

func (st *stage) addChores(chores []engine.Step) {
	for _, chore := range chores {
		if !slices.Contains(st.chores, chore) {
			st.chores = append(st.chores, chore)
		}
	}
}

// readPlays finds the whole plays that explain the surface.
func (t *turn) readPlays() (readings []reading) {
	var scratch gap
	for i := range t.stages {
		st := &t.stages[i]
		if !st.allowed {
			continue
		}
		scratch = t.compare(scratch[:0], st.picture).beyond(t.owed)
		st.gap, st.loose = append(st.gap[:0], scratch...), 0
		for _, f := range st.gap {
			if !f.excused(t.owed, st.chores) {
				st.loose += int(max(f.by, -f.by))
			}
		}
		if st.loose > 0 || len(st.Next) > 0 || slices.ContainsFunc(readings, func(r reading) bool { return r.After == st.Position }) {
			continue
		}
		o := &t.options[slices.IndexFunc(t.options, func(o option) bool { return o.After == st.Position })]
		if r, ok := t.readPlay(o, t.compare(nil, st.picture)); ok {
			readings = append(readings, r)
		}
	}
	readings = preferring(readings, func(r reading) bool { return r.left.within(t.owed, nil) })
	readings = preferring(readings, func(r reading) bool { return r.skipped == 0 })
	return prefer(readings, func(r reading) int64 { return int64(r.touched) })
}

// readPlay weighs the touches for a play that fits the picture. Where a lone piece
// gives way to another, the picture is as it was. An opponent that is untouched
// has not given way yet; a fellow may have, by slipping out from under.
func (t *turn) readPlay(o *option, left gap) (reading, bool) {
	done := left.within(t.owed, nil)
	r := reading{option: o, from: t.position, left: left, blind: !done}
	before, after, hidden := t.position.Pieces(), o.After.Pieces(), false
	for at, pile := range t.want(o) {
		at := engine.Spot(at)
		was, is := on(before, at), on(after, at)
		r.blind = r.blind || len(is) > int(pile.count) && len(is) > len(was)
		hidden = hidden || len(was) > len(t.board.Spots[at]) && len(is) < len(was)
		switch {
		case len(was) != 1 || len(is) == 0 || slices.Contains(is, was[0]) || t.dark || t.spots[at].unseen > 0:
		case t.changedHands(at):
			r.touched++
		case was[0].Side != is[0].Side && !t.touched(at, t.since):
			r.skipped++
		}
	}
	// Men that are borne off look like men knocked off, while others are put back.
	if last := t.latest; last.cell != nil && !last.undoes && !o.involves(last.cell.spot) {
		r.blind = true
	}
	// A piece from the top of a pile, laid on top of the one that it hits, leaves
	// no sign at all. That is likelier an arrow forgotten.
	return r, r.skipped == 0 || done || !hidden
}

// changedHands reports whether a spot stood empty while a piece came to rest
// elsewhere, which a piece that is only lifted and put back does not explain.
func (t *turn) changedHands(at engine.Spot) bool {
	from, until := t.spots[at].lifted, t.spots[at].landed
	return from > t.since && slices.ContainsFunc(t.gap, func(f flaw) bool {
		landed := t.spots[f.spot].landed
		return f.by > 0 && from < landed && landed < until
	})
}

func on(pieces []engine.Piece, at engine.Spot) []engine.Piece {
	var found []engine.Piece
	for _, p := range pieces {
		if p.Spot == at {
			found = append(found, p)
		}
	}
	return found
}

// nearestStage is the stage that the surface is most like, the earliest of
// equals; nil if there is no spin to play.
func (t *turn) nearestStage() *stage {
	var best *stage
	for i := range t.stages {
		st := &t.stages[i]
		if st.allowed && (best == nil || st.loose < best.loose || st.loose == best.loose && st.gap.pieces() < best.gap.pieces()) {
			best = st
		}
	}
	return best
}

// holding reports whether the surface is a stage with the piece that a branch
// plays in the hand, and perhaps that branch's chores begun.
func (t *turn) holding(st *stage, b engine.Branch) bool {
	from := b.Steps[0].From
	if !t.stages[b.Stage].allowed || !st.gap.lacks(from) {
		return false
	}
	early := option{Move: engine.Move{Steps: b.Steps}}
	return !slices.ContainsFunc(st.gap, func(f flaw) bool {
		return !(f.spot == from && f.by == -1 || f.by == -1 && early.removes(f.spot) ||
			f.by == 1 && early.refills(f.spot) || f.excused(t.owed, st.chores))
	})
}

// reach lists the spots on which the piece in the hand may land, with one arrow
// or several.
func (t *turn) reach() []engine.Spot {
	var latest, others []engine.Spot
	seen := map[[2]int]bool{}
	var onward func(list *[]engine.Spot, b engine.Branch)
	onward = func(list *[]engine.Spot, b engine.Branch) {
		to := b.Steps[0].To
		if key := [2]int{b.Stage, int(to)}; to != engine.Off && t.stages[b.Stage].allowed && !(seen[key] && slices.Contains(*list, to)) {
			seen[key], *list = true, append(*list, to)
			for _, next := range t.stages[b.Stage].Next {
				if next.Steps[0].From == to {
					onward(list, next)
				}
			}
		}
	}
	for i := range t.stages {
		st := &t.stages[i]
		if !st.allowed || st.loose > 3 { // more than the piece in the hand and both ends of its chore
			continue
		}
		for _, b := range st.Next {
			switch {
			case !t.holding(st, b):
			case t.latest.cell != nil && t.latest.cell.spot == b.Steps[0].From:
				onward(&latest, b)
			default:
				onward(&others, b)
			}
		}
	}
	// A piece lifted from its landing goes on from there if it can, and otherwise
	// anywhere that it could have gone instead.
	if len(latest) > 0 {
		return latest
	}
	return others
}

// strayPlay reports whether some piece stands where no stage of the turn has one.
func (t *turn) strayPlay() bool {
	for i := range t.stages {
		st := &t.stages[i]
		stray := func(f flaw) bool {
			return f.by > 0 && !f.excused(t.owed, st.chores) && !slices.ContainsFunc(st.Next, func(b engine.Branch) bool {
				return f.by == 1 && len(b.Steps) > 1 && b.Steps[1].To == f.spot // a chore done first
			})
		}
		if st.allowed && !slices.ContainsFunc(st.gap, stray) {
			return false
		}
	}
	extra, _ := t.gap.size()
	return extra > 0
}
