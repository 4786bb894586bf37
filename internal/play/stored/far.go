package stored

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/engine/touche"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
)

// Far is the part that far players have in a game, or zero.
type Far struct {
	Invitation string        // names the game's links, which are stored apart from it
	Sides      []engine.Side // those that are not played at this table
	Guest      bool          // another table is the host, and this game is a copy of its
	Hints      bool          // all the players have agreed to them
}

// Exists reports whether the game has a far seat.
func (f Far) Exists() bool { return len(f.Sides) > 0 }

// Plays reports whether a side is played from elsewhere.
func (f Far) Plays(s engine.Side) bool { return slices.Contains(f.Sides, s) }

// TablesSide is the first of the seated sides that is not far, or Nobody.
func (f Far) TablesSide(seated []engine.Side) engine.Side {
	for _, side := range seated {
		if !f.Plays(side) {
			return side
		}
	}
	return engine.Nobody
}

// Offer is one that waits for the other players, or zero.
type Offer struct {
	Verb   far.Verb
	By     engine.Side
	Awaits []engine.Side // those that have yet to agree; replaced, never written to
}

// madeOffer is an offer that has been made since the last move, and so may not be made again.
type madeOffer struct {
	verb far.Verb
	by   engine.Side
}

// The records of a far game that have no fields.
const (
	DeclineRecord  = "decline"
	HintsRecord    = "hints"
	UnchosenRecord = "unchosen"
)

// decisions lists the kinds of record that change what a far player may answer.
var decisions = []string{
	"start", "lead", "leads", "spin", DoubleRecord, TakeRecord, "chosen", UnchosenRecord, "move", BackRecord,
	"offer", "agree", DeclineRecord, "end",
}

const (
	// revisionsInAGame is more than the records that a journal can hold.
	revisionsInAGame = 2_000_000

	// MostRevisions is more than any match has, of revisions or of take-backs.
	MostRevisions = 1 << 30
)

// Revision counts the decisions in the game, after those of its match's earlier games. It follows from the records, so
// a power cut does not change it.
func (g *Game) Revision() int { return g.Number*revisionsInAGame + g.decisions }

// FarRecord says which sides are played from elsewhere. A guest writes it again once it knows its own.
func (g *Game) FarRecord(f Far) string {
	fields := []string{"far", f.Invitation}
	if f.Guest {
		fields[0] = "guest"
	}
	for _, side := range f.Sides {
		fields = append(fields, g.Game.Sides[side].Name)
	}
	return join(fields...)
}

func (g *Game) far(fields []string) error {
	sides, err := g.sides(fields[1:])
	if err == nil {
		g.Far.Invitation, g.Far.Sides = fields[0], sides
	}
	return err
}

func (g *Game) guest(fields []string) error {
	err := g.far(fields)
	g.Far.Guest = g.Far.Guest || err == nil
	return err
}

// Party lists the sides that decide together with one. All who sit at the table do, as they share its buttons.
func (g *Game) Party(s engine.Side) []engine.Side {
	if g.Far.Plays(s) {
		return []engine.Side{s}
	}
	return slices.DeleteFunc(houserules.Seated(g.Game, g.Start), g.Far.Plays)
}

// OfferRecord is a side's offer to the others.
func (g *Game) OfferRecord(verb far.Verb, by engine.Side) string {
	return join("offer", string(verb), g.Game.Sides[by].Name)
}

func (g *Game) offer(fields []string) error {
	verb := far.Verb(fields[0])
	by, err := g.side(fields[1])
	if err != nil {
		return err
	}
	if !verb.IsOffer() {
		return fmt.Errorf("%.20q cannot be offered", verb)
	}
	g.Offer = Offer{verb, by, without(houserules.Seated(g.Game, g.Start), g.Party(by))}
	g.Declined = Offer{}
	g.madeOffers = append(g.madeOffers, madeOffer{verb, by})
	return nil
}

// HasOffered reports whether a side has made an offer since a move was last decided.
func (g *Game) HasOffered(verb far.Verb, by engine.Side) bool {
	return slices.Contains(g.madeOffers, madeOffer{verb, by})
}

// AgreeRecord is a side's agreement to the offer. The records of what is agreed follow the last.
func (g *Game) AgreeRecord(s engine.Side) string { return join("agree", g.Game.Sides[s].Name) }

func (g *Game) agree(fields []string) error {
	side, err := g.side(fields[0])
	if err != nil {
		return err
	}
	if !slices.Contains(g.Offer.Awaits, side) {
		return errors.New("no offer waits for that side")
	}
	if g.Offer.Awaits = without(g.Offer.Awaits, g.Party(side)); len(g.Offer.Awaits) == 0 {
		g.Offer = Offer{}
	}
	return nil
}

func (g *Game) decline([]string) error {
	if g.Offer.Verb == "" {
		return errors.New("nothing is on offer")
	}
	g.Declined, g.Offer = g.Offer, Offer{}
	return nil
}

func without(sides, others []engine.Side) []engine.Side {
	return slices.DeleteFunc(slices.Clone(sides), func(s engine.Side) bool { return slices.Contains(others, s) })
}

// playOn follows a decision by the side to move. He thereby declines an offer that waits for him. His own offer of a
// draw stands, as a player makes that with his move.
func (g *Game) playOn() {
	g.madeOffers, g.Declined = nil, Offer{}
	if g.Offer.Verb == far.TakeBack || slices.Contains(g.Offer.Awaits, g.Position().Turn()) {
		g.Offer = Offer{}
	}
}

func (g *Game) unchosen([]string) error {
	if g.Chosen == nil {
		return errors.New("no move has been chosen")
	}
	g.Chosen = nil
	g.TakeBacks++
	return nil
}

// HeardRecord says that the host has every move of a guest's game, and has taken back so many.
func HeardRecord(takeBacks int) string { return join("heard", strconv.Itoa(takeBacks)) }

func (g *Game) heard(fields []string) error {
	n, err := numbers(fields[:1], MostRevisions)
	if err == nil {
		g.Unheard, g.HostsTakeBacks = false, n[0]
	}
	return err
}

// FollowedRecord says from which of the host's revisions a guest has last taken anything.
func FollowedRecord(revision int) string { return join("followed", strconv.Itoa(revision)) }

func (g *Game) followed(fields []string) error {
	n, err := numbers(fields[:1], MostRevisions)
	if err == nil {
		g.HostsRevision = n[0]
	}
	return err
}

// FieldRecord corrects a guest's guess at Touché's field, under all the game's positions. It is whole once the host has
// revealed it.
func FieldRecord(field string, whole bool) string {
	if whole {
		return join("field", field, "whole")
	}
	return join("field", field)
}

func (g *Game) field(fields []string) error {
	start, err := touche.WithField(g.Start, fields[0])
	if err != nil {
		return err
	}
	correct := func(m engine.Move) engine.Move {
		m.After, _ = touche.WithField(m.After, fields[0])
		return m
	}
	g.Start, g.Moves = start, slices.Clone(g.Moves)
	for n, move := range g.Moves {
		g.Moves[n] = correct(move)
	}
	if g.Chosen != nil {
		g.Chosen = new(correct(*g.Chosen))
	}
	g.fieldIsWhole = slices.Contains(fields[1:], "whole")
	return nil
}

// SecretIsRevealed reports whether the secret in the game's positions may be shown. A guest's is a guess, unless the
// host has told it.
func (g *Game) SecretIsRevealed() bool { return g.Over() && (!g.Far.Guest || g.fieldIsWhole) }

// IsUnheard reports whether the move with index n is a guest's own, which its host has yet to carry out.
func (g *Game) IsUnheard(n int) bool { return g.Unheard && n == len(g.Moves)-1 }

// ColoursShown lists the colours that the move with index n showed. There are none if they are only a guest's guess.
func (g *Game) ColoursShown(n int) []engine.Piece {
	if secret, ok := g.At(n).(engine.Secret); ok && !g.IsUnheard(n) {
		return secret.Landings(g.Moves[n])
	}
	return nil
}
