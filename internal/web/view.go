package web

import (
	"slices"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
	"parlour/internal/show/words"
)

// view is the text beside the board, and the Indicator's arrows.
type view struct {
	Name     string              `json:"name"` // of the table
	State    situation.State     `json:"state"`
	Title    string              `json:"title"` // of the game, if any
	Headline string              `json:"headline"`
	Colour   string              `json:"colour,omitempty"` // of the side that the headline names
	News     string              `json:"news"`
	Prompt   string              `json:"prompt"`
	Code     situation.Code      `json:"code"`
	Reason   engine.Reason       `json:"reason,omitempty"`
	Buttons  map[string]caption  `json:"buttons"`
	Cells    map[string][]string `json:"cells"` // what each one's light means
	Frozen   []string            `json:"frozen"`
	Holdings []holding           `json:"holdings"`
	Parked   []parked            `json:"parked"`
	Level    int                 `json:"level"`
	Far      bool                `json:"far"`      // the opponent is a far player
	FarPlay  bool                `json:"far_play"` // far play is switched on
	Faults   []fault             `json:"faults"`
	Moves    []move              `json:"moves"`
	Spin     engine.Spin         `json:"spin"`
	Left     [2]uint8            `json:"left"` // how many plays of each arrow are left
}

// caption says what a button would do now.
type caption struct {
	Press string `json:"press"`
	Hold  string `json:"hold"`
}

// holding is what a side has off the board.
type holding struct {
	Colour string `json:"colour"`
	Text   string `json:"text"`
}

// parked is a game that waits to be continued.
type parked struct {
	Game  string `json:"game"`
	Title string `json:"title"`
	Text  string `json:"text"`
	Skip  int    `json:"skip,omitzero"` // tells it from later ones of its kind
}

type fault struct {
	Part    string `json:"part"`
	Message string `json:"message"`
}

type move struct {
	Side   string `json:"side"`
	Colour string `json:"colour"`
	Spin   string `json:"spin,omitempty"`
	Move   string `json:"move"`
	Words  string `json:"words"`
}

func (s Source) words() *words.Language { return s.Config.Words() }

// viewOf puts a view into words, with its faults as the visitor may know them. Shown is the mat that the page draws,
// which is used to say where a faulty sensor is.
func (s Source) viewOf(v *overview.View, shown placement.Placement, faults []hw.Fault) view {
	g, current := v.Mat.Game, situationOf(v)
	text := view{
		Name: s.tableName(), State: v.State, News: v.News, Prompt: v.Prompt, Code: current.Code, Reason: current.Reason,
		Level: v.Level, Far: current.AgainstFar, FarPlay: s.farIsOn(), Spin: v.Spin, Left: v.Left,
		Buttons:  map[string]caption{},
		Frozen:   []string{},
		Cells:    s.cellsOf(current),
		Faults:   s.faultsOf(faults, shown),
		Moves:    s.movesOf(g, v.Moves),
		Holdings: s.holdingsOf(g, current.Names, v.Position),
		Parked:   s.parkedOf(current),
	}
	if g != nil {
		text.Title = g.Title
	}
	text.Headline, text.Colour = s.headlineOf(v)
	for i, b := range current.Buttons {
		text.Buttons[hw.Button(i).String()] = caption{s.words().Caption(b.Press), s.words().Caption(b.Hold)}
	}
	for _, piece := range current.Frozen {
		text.Frozen = append(text.Frozen, piece.Sensor.String())
	}
	return text
}

// headlineOf sums a view up in a few words, such as whose turn it is. If they concern a side, it returns its colour too.
func (s Source) headlineOf(v *overview.View) (text, colour string) {
	g, current, language := v.Mat.Game, situationOf(v), s.words()
	names := language.In(g).WithPlayers(current.Names)
	switch {
	case g == nil:
		return language.Sentence(nil, "headline-"+string(v.State)), ""
	case current.Code == situation.LessonSetUp || current.Code == situation.LessonDone:
		return language.Sentence(g, "headline-"+string(current.Code)), ""
	case current.Lesson != nil:
		step, steps := strconv.Itoa(current.Lesson.Step), strconv.Itoa(current.Lesson.Steps)
		return language.Sentence(g, "headline-lesson", "step", step, "steps", steps), s.colour(g, current.Turn)
	case current.Code == situation.Paused:
		return language.Sentence(g, "headline-paused"), ""
	case current.ForLead:
		return g.Title, ""
	case v.State == situation.StatePlaying:
		turn := v.Position.Turn()
		if current.Code == situation.Doubled { // the table waits for the side that must take or drop
			turn = current.Turn
		}
		return language.Sentence(g, "headline-turn", "whose", names.Whose(turn)), s.colour(g, turn)
	case v.Winner != "":
		return names.Result(v.Winner), ""
	}
	return language.Sentence(g, "headline-"+string(v.State)), ""
}

func (s Source) parkedOf(current *situation.Situation) []parked {
	list := []parked{}
	for _, p := range current.Parked {
		g := p.Mat.Game
		list = append(list, parked{g.Name, g.Title, s.words().In(g).ParkedGame(p), p.Skip})
	}
	return list
}

// parkedGame finds the latest parked game of a kind or, with nil, of any. It passes over skip games of that kind.
func parkedGame(current *situation.Situation, kind *engine.Game, skip int) (p situation.ParkedGame, found bool) {
	i := slices.IndexFunc(current.Parked, func(p situation.ParkedGame) bool {
		return kind == nil || p.Mat.Game == kind && p.Skip == skip
	})
	if i < 0 {
		return p, false
	}
	return current.Parked[i], true
}

// situationOf returns a view's situation, or an empty one for the view of parlour diag, which has none.
func situationOf(v *overview.View) *situation.Situation {
	if v.Situation == nil {
		return new(situation.Situation)
	}
	return v.Situation
}

// cellsOf says what the lights mean, for those who cannot see them.
func (s Source) cellsOf(current *situation.Situation) map[string][]string {
	cells, g := map[string][]string{}, current.Mat.Game
	add := func(code string, sensors ...hw.Cell) {
		for _, c := range sensors {
			cells[c.String()] = append(cells[c.String()], s.words().Text(g, code))
		}
	}
	for _, piece := range current.Pieces {
		if g.Board.Shapes { // the pieces are clear, so only the light says whose colour each shows
			cells[piece.Sensor.String()] = []string{strings.ToLower(s.words().In(g).Side(piece.Side))}
		}
	}
	for _, piece := range current.Frozen {
		add("cell-frozen", piece.Sensor)
	}
	add("cell-may-move", current.MayMove...)
	add("cell-may-land", current.MayLand...)
	add("cell-costly", current.Costly...)
	add("cell-lift", current.Lift()...)
	for _, c := range current.CarriesNow() {
		if c.To.OnBoard() {
			meaning := s.words().Text(g, "cell-place")
			if !c.Unknown {
				meaning += ": " + s.words().In(g).Owned("piece", c.Piece)
			}
			cells[c.ToSensor.String()] = append(cells[c.ToSensor.String()], meaning)
		}
	}
	return cells
}

// holdingsOf says what each side has off the board, such as reserves or borne-off pieces.
func (s Source) holdingsOf(g *engine.Game, names map[engine.Side]string, p engine.Position) []holding {
	holdings := []holding{}
	if g == nil {
		return holdings
	}
	game := s.words().In(g).WithPlayers(names)
	for side := range engine.Side(len(g.Sides)) {
		if counts := game.Counts(p, side); counts != nil {
			text := game.Sentence(g, "holds", "side", game.Side(side), "counts", strings.Join(counts, ", "))
			holdings = append(holdings, holding{s.colour(g, side), text})
		}
	}
	return holdings
}

// faultsOf lists the faults. A message about a sensor also says which place on the shown mat is over it.
func (s Source) faultsOf(standing []hw.Fault, shown placement.Placement) []fault {
	faults := []fault{}
	for _, f := range standing {
		if place := s.placeOver(shown, f.Cell); f.Device == hw.Sensor && place != "" {
			sensor := s.words().Text(nil, "sensor-under", "sensor", f.Part, "place", place)
			f.Message = strings.Replace(f.Message, f.Part, sensor, 1)
		}
		faults = append(faults, fault{f.Part, f.Message})
	}
	return faults
}

// placeOver is the mat's name for the place over a sensor, or "" if it has none there.
func (s Source) placeOver(mat placement.Placement, sensor hw.Cell) string {
	if mat.Game == nil {
		return ""
	}
	c, on := mat.Cell(sensor)
	if at := words.SpotOf(&mat.Game.Board, c); on && at != engine.Off {
		return s.words().In(mat.Game).Place(at, 0)
	}
	return ""
}

func (s Source) movesOf(g *engine.Game, played []situation.Play) []move {
	moves := make([]move, len(played))
	for i, p := range played {
		moves[i] = move{
			Side: g.Sides[p.Side].Name, Colour: s.colour(g, p.Side),
			Move: p.Move, Words: capital(s.words().In(g).Move(p)),
		}
		if p.Spin != (engine.Spin{}) {
			moves[i].Spin = p.Spin.String()
		}
	}
	return moves
}

// colour is the colour of a side's pieces: their paint or, if they are clear, the light under them.
func (s Source) colour(g *engine.Game, side engine.Side) string {
	if g.Board.Shapes {
		return s.glow(g, side)
	}
	return hex(g.Sides[side].Paint)
}

var capital = words.Capital
