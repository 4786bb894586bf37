package live

import (
	"slices"

	"parlour/internal/play/far"
	"parlour/internal/play/stored"
)

// This file checks and follows the end of a host's game.

func isEndingByRule(code string) bool {
	early := []string{stored.Resigned, stored.Dropped, stored.OutOfTime, stored.Agreed, stored.GivenUp, stored.GaveWay}
	return !slices.Contains(early, code)
}

// afterTheEnd stops at the end, unless the host's referee has withdrawn the winning move, as it may for a few seconds.
func (f *follower) afterTheEnd() progress {
	if !f.Over() {
		return level
	}
	_, endedByAMove := f.Result()
	if !endedByAMove || f.host.End != nil || len(f.Moves) <= f.FixedMoves() {
		return heldBack
	}
	f.goBackTo(len(f.Moves) - 1)
	return advanced
}

// ending follows the host's ending, once every move has been made.
func (f *follower) ending() progress {
	result, over := f.Result()
	hosts := f.host.End
	switch {
	case hosts == nil && over:
		return unlawful
	case hosts == nil:
		return level
	}
	record := f.earlyEndRecord(hosts)
	if over {
		record = f.EndRecord(result)
	}
	if !f.endsAs(record, hosts) || !f.learnWholeField(hosts.Field) {
		return unlawful
	}
	f.end(record)
	return advanced
}

// earlyEndRecord is the record of an ending that no move brought about. It is empty if the game cannot have ended so.
func (f *follower) earlyEndRecord(e *far.End) string {
	loser, isSeated := f.seatedSide(e.Side)
	hasALoser := isSeated && len(f.seated()) == 2
	ending := stored.Ending{Code: e.Code, Side: e.Side}
	switch {
	case e.Code == stored.GivenUp, e.Code == stored.GaveWay:
		return stored.UnfinishedRecord(e.Code)
	case e.Code == stored.Agreed && f.MatchAtStart.Length == 0:
		return stored.DrawRecord(ending)
	case !hasALoser:
		return ""
	case e.Code == stored.Dropped && f.Doubled() && loser == f.decider():
		return f.WinRecord(f.opponentOf(loser), ending, 1)
	case e.Code == stored.OutOfTime && f.Rules.Clock.Time > 0:
		return f.lossOnTimeRecord(loser)
	case e.Code == stored.Resigned:
		const backgammon = 3
		worth := e.Points / max(f.Match().Cube, 1)
		return f.WinRecord(f.opponentOf(loser), ending, min(max(worth, 1), backgammon))
	}
	return ""
}

// endsAs reports whether a record would give the game the host's ending.
func (f *follower) endsAs(record string, e *far.End) bool {
	trial := *f.records // an end changes nothing that the copy shares
	if trial.Apply(record) != nil {
		return false
	}
	return trial.Winner == e.Winner && trial.Ending == stored.Ending{Code: e.Code, Side: e.Side} && trial.Points == e.Points
}
