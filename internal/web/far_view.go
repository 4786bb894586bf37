package web

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlour/engine"
	"parlour/internal/far/host"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
	"parlour/internal/play/situation"
	"parlour/internal/show/words"
)

// farView is all that a far player's page shows. While a clock runs there is a new one every second, so its two
// costly parts have keys, and are left out if the page says that it has them.
type farView struct {
	Tag      string     `json:"tag"`
	Status   far.Status `json:"status"`
	Revision int        `json:"revision"`
	Turn     string     `json:"turn"` // see turnKey
	Due      []far.Verb `json:"due"`
	Hints    bool       `json:"hints"`
	Name     string     `json:"name"` // of the table
	Card     farCard    `json:"card"`
	Terms    scoreboard `json:"terms"`
	Cube     string     `json:"cube"` // the number that it shows, or "" if there is none

	Mat     *farMat     `json:"mat,omitzero"`
	Picture *farPicture `json:"picture,omitzero"`
}

// farPicture is the game as it stands.
type farPicture struct {
	Key      string      `json:"key"`
	Scene    scene       `json:"scene"`
	Moves    []move      `json:"moves"`
	Holdings []holding   `json:"holdings"`
	Spin     engine.Spin `json:"spin"`
	Spins    int         `json:"spins"`          // tells a spin from an equal one before it
	Stage    *farStage   `json:"stage,omitzero"` // the start of the seat's turn, if it is to move
}

// scene is what is on the board.
type scene struct {
	Layout  layout   `json:"layout"`
	Waiting bool     `json:"waiting"` // the layout shows a move that hands have yet to carry out
	Colours []piece  `json:"colours"` // in Touché: the last move's landings, or the field once the game is over
	Frozen  []string `json:"frozen"`
	Winning []string `json:"winning"`
}

// farSeat is a far game as one of its seats sees it. If the game is gone, it has only a state and names.
type farSeat struct {
	*situation.FarGame
	state     far.State
	side      engine.Side // or Nobody, until the game settles it
	viewpoint viewpoint
	names     words.Game
}

func (s Source) seatOf(look host.Look) farSeat {
	seat := farSeat{FarGame: look.Game, state: look.State, side: look.Side, names: s.words().In(nil)}
	if look.Game == nil {
		return seat
	}
	seat.names = s.words().In(seat.Game).WithPlayers(seat.Names)
	facing := look.Side
	if facing == engine.Nobody { // he has the second side, unless the table lets him begin
		facing = seat.seated()[1]
	}
	seat.viewpoint = viewpointOf(seat.Game, facing)
	return seat
}

func (s farSeat) seated() []engine.Side  { return houserules.Seated(s.Game, s.Start) }
func (s farSeat) may(verb far.Verb) bool { return slices.Contains(s.state.Due, verb) }
func (s farSeat) isOver() bool           { return s.Winner != "" }

// isDoubled reports whether a double waits to be taken or dropped.
func (s farSeat) isDoubled() bool { return len(s.Doubles) > 0 && !s.Doubles[len(s.Doubles)-1].Taken }

// turnKey changes whenever anybody moves, spins or uses the cube, or a move is taken back. Unlike the revision, it does
// not change with an offer. So a play that was meant for one key is still meant for as long as that lasts.
func (s farSeat) turnKey() string {
	if s.FarGame == nil {
		return ""
	}
	return keyOf(s.Number, s.side, len(s.Leads), len(s.Moves), s.TakeBacks, s.Position.String(), s.Spin, s.Doubles, s.Chosen != nil, s.Winner)
}

// keyOf is a short name for some public values.
func keyOf(values ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, values...)))
}

// serveView answers as /far/state does, but with all that the page draws.
func (f *farPage) serveView(w http.ResponseWriter, r *http.Request) {
	admitted, ok := f.host.Admit(w, r)
	if !ok {
		return
	}
	query := r.URL.Query()
	look := admitted.Await(r.Context(), far.Query{After: query.Get("after")})
	// The server's time to answer began before the wait. This fails only if the client has gone.
	http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTime))
	writeJSON(w, http.StatusOK, f.farViewOf(f.seatOf(look), query.Get("mat"), query.Get("picture")))
}

// farViewOf describes a seat for a page that already has the mat and the picture with some keys.
func (s Source) farViewOf(seat farSeat, hasMat, hasPicture string) farView {
	state := seat.state
	v := farView{
		Tag: state.Tag, Status: state.Status, Revision: state.Revision, Turn: seat.turnKey(),
		Due: append([]far.Verb{}, state.Due...), Hints: state.Hints,
		Name: s.tableName(), Card: s.cardOf(seat), Terms: scoreboard{Players: []playerRow{}},
	}
	if seat.FarGame == nil {
		return v
	}
	v.Terms = s.farScoreboardOf(seat)
	if seat.Match.Length > 0 && !seat.Match.Crawford && !seat.isOver() {
		v.Cube = strconv.Itoa(seat.Match.Cube)
	}
	matKey := keyOf(seat.Game.Name, seat.Start.String(), seat.viewpoint.side)
	if matKey != hasMat {
		v.Mat = s.farMatOf(seat.viewpoint, seat.Start)
		v.Mat.Key = matKey
	}
	if key := keyOf(matKey, v.Turn, seat.may(far.Move)); key != hasPicture {
		v.Picture = s.pictureOf(seat)
		v.Picture.Key = key
	}
	return v
}

func (s Source) pictureOf(seat farSeat) *farPicture {
	p := &farPicture{
		Scene: seat.scene(), Moves: s.movesOf(seat.Game, seat.Moves), Holdings: s.holdingsOf(seat.Game, seat.Names, seat.Position),
		Spin: seat.Spin, Spins: len(seat.Leads) + len(seat.Moves),
	}
	if !seat.Led && len(seat.Leads) > 0 {
		p.Spin = seat.Leads[len(seat.Leads)-1]
	}
	if seat.may(far.Move) {
		p.Stage = seat.stageOf(beginTurn(seat.Position, seat.Spin))
	}
	return p
}

func (s farSeat) scene() scene {
	v := s.viewpoint
	shown := scene{Colours: []piece{}, Frozen: []string{}, Winning: []string{}}
	if s.Chosen != nil {
		shown.Layout, shown.Waiting = v.layoutAfter(s.Position, s.Chosen.Legs), true
		return shown
	}
	var last situation.Play
	if len(s.Moves) > 0 {
		last = s.Moves[len(s.Moves)-1]
	}
	shown.Layout = v.layoutOf(arrange(s.Game, s.Position, nil), last.Legs)

	// Remembering the colours is part of Touché, so those of earlier moves are not shown again.
	colours := last.Shown
	if len(s.FieldPieces) > 0 {
		colours = s.FieldPieces
	}
	for _, p := range colours {
		shown.Colours = append(shown.Colours, pieceAt(v.placesOf(p.Spot)[0], p))
	}
	if rules, ok := s.Position.(engine.Refuser); ok && !s.isOver() {
		for _, p := range v.Lay(s.Position) {
			if rules.Refuse(engine.Attempt{From: p.Spot, InHand: true}) == engine.Frozen {
				shown.Frozen = append(shown.Frozen, p.Sensor.String())
			}
		}
	}
	if won, ok := s.Position.(engine.Highlighter); ok {
		for _, spot := range won.Winning() {
			shown.Winning = append(shown.Winning, v.placesOf(spot)...)
		}
	}
	return shown
}

// farScoreboardOf lists every player, with the seat's own last, as it is nearest to him.
func (s Source) farScoreboardOf(seat farSeat) scoreboard {
	var board scoreboard
	sides := seat.seated()
	own := slices.Index(sides, seat.viewpoint.side)
	for _, side := range slices.Concat(sides[own+1:], sides[:own+1]) {
		row := playerRow{Name: cmp.Or(seat.Names[side], capital(seat.names.Side(side))), Colour: s.colour(seat.Game, side)}
		if side == seat.side {
			row.Name = seat.say("far-page-you")
		} else if seat.Presence[side] == far.Away {
			row.Note = s.whereaboutsOf(seat.FarGame, side)
		}
		if i := slices.IndexFunc(seat.Clocks, func(c situation.Clock) bool { return c.Side == side }); i >= 0 {
			row.Clock, row.Running = farClock(seat.Clocks[i]), seat.Clocks[i].Running
		}
		board.Players = append(board.Players, row)
	}
	if seat.Match.Length > 0 {
		board.Match = seat.names.Standing(seat.Match)
		if !seat.isOver() {
			board.Match = joinSentences(board.Match, seat.names.Cube(seat.Match))
		}
	}
	return board
}

// farClock is a time left, after any delay that is running, as in "12 + 4:05".
func farClock(c situation.Clock) string {
	if c.Running && c.Delay > 0 {
		return fmt.Sprintf("%d + %s", c.Delay/time.Second, minutesAndSeconds(c.Left))
	}
	return minutesAndSeconds(c.Left)
}

// joinSentences joins those that are not empty.
func joinSentences(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}
