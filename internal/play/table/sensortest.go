package table

import (
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
)

// sensorTest is the mode in which each sensor lights when it feels a magnet.
type sensorTest struct {
	t       *Table
	touched map[hw.Cell]bool
}

func newSensorTest(t *Table) *sensorTest {
	t.setUps.drop(anyPendingGame)
	return &sensorTest{t: t, touched: map[hw.Cell]bool{}}
}

func (m *sensorTest) step() {
	for _, c := range m.t.top.Changes {
		m.touched[c.Cell] = true
	}
	if m.t.top.Idle() >= forgetTime {
		m.t.toLobby()
	}
}

func (m *sensorTest) do(c command.Command) {
	if c.Verb == command.EndTest {
		m.t.toLobby()
	}
}

func (*sensorTest) buttons() (b situation.Buttons) {
	for i := range b {
		b[i].Press = command.EndTest
	}
	return b
}

func (m *sensorTest) describe(s *situation.Situation) {
	s.State, s.Code = situation.StateTesting, situation.SensorTest
	for i := range m.t.top.Boards {
		for rank, row := range m.t.top.Boards[i].Felt {
			for file, magnet := range row {
				c := hw.Cell{Board: hw.Board(i), File: file, Rank: rank}
				if magnet != hw.None || m.touched[c] {
					s.Tested = append(s.Tested, situation.Tested{Cell: c, Magnet: magnet, Touched: m.touched[c]})
				}
			}
		}
	}
}

func (m *sensorTest) activity() activity {
	return activity{watched: [2]bool{true, true}, atPause: m.t.top.Idle() >= pauseTime}
}

func (*sensorTest) leave() {}
