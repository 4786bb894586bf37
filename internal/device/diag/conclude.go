package diag

import (
	"fmt"
	"slices"

	"parlour/hw"
	"parlour/sensors"
)

// deadAdvice is for a sensor that never felt the magnet, by board.
var deadAdvice = [...]string{
	hw.Hall: "the reading does not follow the pawn: check that the sensor is under its cell, and its wire to the multiplexer",
	hw.Reed: "the reed never closed: check its joints, that its diode's band is towards the rank, and that it lies 5 to 6 mm off centre",
}

// conclude turns the answers into findings, which name cells as they really lie.
func (b *boardWalk) conclude() {
	cells := b.placeSensors()
	for n, pull := range b.pulls {
		if pull == 0 && b.flaws[n].kind == "" {
			b.flaws[n] = flaw{"dead", deadAdvice[b.board]}
		}
	}
	b.Problems = append(b.Problems, groupFlaws(b.cfg, b.board, cells, b.flaws)...)
	for _, together := range b.bridged {
		b.addProblem(cells[together[0]].String(), "bridged",
			"%s answered to one magnet: look for a short between their wires, or a magnet that is too strong", join(pick(cells, together)))
	}
	if b.board == hw.Hall {
		b.concludeHall(cells)
	} else {
		b.concludeDiodes(cells)
	}
	if len(b.byLED) > 0 {
		b.concludeLights(cells)
	}
}

// concludeHall calibrates each sensor that felt the pawn, and finds those that are weak or face down.
func (b *boardWalk) concludeHall(cells []hw.Cell) {
	var reversed, changed []hw.Cell
	for n, was := range b.cfg.Sensors(hw.Hall) {
		pull := b.pulls[n]
		faceDown := slices.Contains(b.cfg.Hall.Reversed, was)
		if pull != 0 {
			foundFaceDown := pull > 0 // a round pawn lowers the sample of a sensor that is face up
			if foundFaceDown != faceDown {
				faceDown = foundFaceDown
				changed = append(changed, cells[n])
			}
			if abs(pull) < weakPull {
				b.addCured(cells[n].String(), "weak",
					"a pawn moves it by only %d counts: better bring the sensor within 8 mm of the magnet", abs(pull))
			}
			b.Calibration.Hall[n] = sensors.Levels{Rest: b.rest[n], Pull: abs(pull)}
			b.Measured++
		}
		if faceDown {
			reversed = append(reversed, cells[n])
		}
	}
	b.Config.Hall.Reversed = reversed
	if len(changed) == b.Measured && len(changed) >= minGroupSize {
		b.addCured("hall", "reversed", "every sensor took the pawn for a square one: if it was, walk again with a round one")
		return
	}
	for _, cell := range changed {
		b.addCured(cell.String(), "reversed", "the sensor lies the other way up, and takes a round pawn for a square one")
	}
}

// concludeDiodes reports the reeds that conduct backwards. If all that were tested do, that is one problem.
func (b *boardWalk) concludeDiodes(cells []hw.Cell) {
	var leaking, untested []int
	for n, d := range b.diodes {
		if d == diodeLeaks {
			leaking = append(leaking, n)
		} else if d == diodeUntestable {
			untested = append(untested, n)
		}
	}
	if len(leaking) >= minGroupSize && !slices.Contains(b.diodes, diodeBlocks) {
		b.addProblem("reed", "diodeless",
			"no reed has a diode, so any three pieces at the corners of a rectangle show a fourth: fit one to each, its band towards the rank")
	} else {
		for _, n := range leaking {
			b.addProblem(cells[n].String(), "diodeless",
				"its diode is missing or bridged, so a full board shows pieces that are not there: fit one, its band towards the rank")
		}
	}
	if untested != nil {
		b.Unchecked = append(b.Unchecked, fmt.Sprintf("the diodes of %s, whose ranks could not be read: GPA7 and GPB7 of an MCP23017 never can", join(pick(cells, untested))))
	}
}

// concludeLights finds the order of the LEDs, and those that do not light.
func (b *boardWalk) concludeLights(cells []hw.Cell) {
	lights := b.placeLights(b.ledCells(cells))
	for i, a := range b.byLED {
		if i == b.brokenAt {
			b.addProblem(b.boardStrip(b.board).section, "broken",
				"the chain is dark from its LED %d on, at %s: check the joints into that LED, and its supply", i+1, lights[i])
			break
		}
		if !a.asked || a.felt() {
			continue
		}
		// No sensor answered to this LED. If the cell's sensor answered by name, it is not a dead sensor.
		sensorWorks := b.byName[lights[i]].felt()
		timedOut := a.choice == ""
		switch {
		case a.choice == "dark" || (timedOut && sensorWorks):
			b.addProblem(lights[i].String(), "unlit",
				`the LED does not light: replace it; but if LED %d of the chain lies under no cell, list it as "-" in order`, i+1)
		case a.choice == "skip" && sensorWorks:
			b.addProblem(lights[i].String(), "weak",
				"it felt the magnet once and missed it once: check its joints, and how it lies under the cell")
		}
	}
}
