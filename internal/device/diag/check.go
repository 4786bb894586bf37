package diag

import (
	"context"
	"fmt"
	"slices"
	"time"

	"parlour/hw"
	"parlour/sensors"
)

const (
	surveyTime, surveyPeriod = 1500 * time.Millisecond, 8 * time.Millisecond

	// fewestScans is enough to show noise, on a machine that is too busy for more.
	fewestScans = 30

	// noisyFlips is more than a knock on the table makes.
	noisyFlips = 4

	// In ADC counts. A sound Hall sensor rests within 19 of the middle.
	middle     = 512
	mostStep   = 20  // from scan to scan, on average
	mostOffset = 60  // of one sensor from its fellows
	mostDrift  = 100 // of them all
)

// survey is what empty boards showed.
type survey struct {
	parts  []Problem // all but the cells'
	boards [2]boardSurvey
}

// boardSurvey has an entry for each sensor, or none if the board does not answer.
type boardSurvey struct {
	rest  []int // the mean reading
	flaws []flaw
}

// Check names all that is wrong with a table whose boards are empty.
func (b *Bench) Check(ctx context.Context) ([]Problem, error) {
	s, err := b.survey(ctx)
	if err != nil {
		return nil, err
	}
	problems := s.parts
	for _, board := range boards {
		if flaws := s.boards[board].flaws; flaws != nil {
			problems = append(problems, gather(b.cfg, board, b.cfg.Sensors(board), flaws)...)
		}
	}
	return problems, nil
}

func (b *Bench) survey(ctx context.Context) (s survey, err error) {
	var (
		tallies [2]tally
		faults  []hw.Fault // the first of each part
		held    = [3]bool{true, true, true}
	)
	for began, scans := b.clock.Now(), 0; b.clock.Now()-began < surveyTime || scans < fewestScans; scans++ {
		if err := ctx.Err(); err != nil {
			return s, err
		}
		report := b.scan(surveyPeriod)
		for _, board := range boards {
			if report.Live[board] {
				tallies[board].add(b.rig.Readings(board))
			}
		}
		for _, f := range report.Faults {
			if !slices.ContainsFunc(faults, func(known hw.Fault) bool { return known.Part == f.Part }) {
				faults = append(faults, f)
			}
		}
		for button := range held {
			held[button] = held[button] && (b.rig.Down(hw.Button(button)) || scans < fewestScans/2)
		}
	}
	for _, f := range faults {
		if f.Area != hw.SensorArea {
			s.parts = append(s.parts, problemOf(f))
		}
	}
	for button, pin := range b.cfg.Buttons.Pins {
		if held[button] {
			advice := fmt.Sprintf("the button on %s stays down: free it, or check its wire for a short to ground", pin)
			s.parts = append(s.parts, Problem{Part: hw.Button(button).String(), Kind: "stuck", Advice: advice})
		}
	}
	s.boards[hw.Reed] = tallies[hw.Reed].judgeReeds()
	s.judgeHall(tallies[hw.Hall], flawsOf(faults, b.cfg.Sensors(hw.Hall)))
	return s, nil
}

// flawsOf picks out the faults of some cells.
func flawsOf(faults []hw.Fault, cells []hw.Cell) []flaw {
	flaws := make([]flaw, len(cells))
	for _, f := range faults {
		if n := slices.Index(cells, f.Cell); f.Device == hw.Sensor && n >= 0 {
			flaws[n] = flaw{f.Kind, problemOf(f).Advice}
		}
	}
	return flaws
}

// tally sums up a board's scans.
type tally struct {
	scans   int
	sensors []struct{ sum, last, travel int }
}

func (t *tally) add(readings []sensors.Reading) {
	if t.scans == 0 {
		t.sensors = slices.Grow(t.sensors, len(readings))[:len(readings)]
	}
	for n, r := range readings {
		s := &t.sensors[n]
		if t.scans > 0 {
			s.travel += abs(r.Raw - s.last)
		}
		s.sum, s.last = s.sum+r.Raw, r.Raw
	}
	t.scans++
}

func (t tally) judgeReeds() (s boardSurvey) {
	for _, reed := range t.sensors {
		var f flaw
		if reed.travel >= noisyFlips {
			f = noisyReed
		} else if reed.last != 0 {
			f = stuckReed
		}
		s.rest, s.flaws = append(s.rest, 0), append(s.flaws, f)
	}
	return s
}

// judgeHall adds to the flaws that the sensors know of those that only an empty
// board can show.
func (s *survey) judgeHall(t tally, flaws []flaw) {
	if t.scans == 0 {
		return
	}
	var rests, sound []int
	for n, sensor := range t.sensors {
		if sensor.travel > mostStep*t.scans {
			flaws[n] = noisyHall
		}
		if rests = append(rests, (sensor.sum+t.scans/2)/t.scans); flaws[n].kind == "" {
			sound = append(sound, rests[n])
		}
	}
	usual := middle
	if slices.Sort(sound); len(sound) >= smallestGroup {
		usual = sound[len(sound)/2]
	}
	for n, rest := range rests {
		if flaws[n].kind == "" && abs(rest-usual) > mostOffset {
			flaws[n] = stuckHall
		}
	}
	if abs(usual-middle) > mostDrift {
		advice := fmt.Sprintf("the Hall sensors rest at %d, not %d: check that the ADC's VREF is on the sensors' own 3.3 V, and that they share a ground", usual, middle)
		s.parts = append(s.parts, Problem{Part: "drift", Kind: "drift", Advice: advice})
	}
	s.boards[hw.Hall] = boardSurvey{rests, flaws}
}
