package build

import (
	"fmt"
	"math"
	"slices"

	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/internal/workshop/drawing"
)

// The dial and the buttons have the sizes that package mat prints.
const (
	dialRadius    = 60.0
	buttonSpacing = 46.0
	aisle         = 40.0 // between the table's parts
	panelWidth    = 150.0
)

// layout shows one way to lay the table out. The controls and the Pi lie between the boards,
// where their cables are shortest.
func layout(cfg config.Config, all []board) []byte {
	width := panelWidth + 2*aisle
	length := 340.0 // of the panel
	for _, b := range all {
		width = width + b.width() + aisle
		length = max(length, b.length())
	}
	length += 2 * aisle
	scale := (pageWidth - 2*margin) / width
	size := 3.2 / scale // of the lettering

	d := drawing.Drawing{box(wood, ink, 0, 0, width, length)}
	x := aisle
	for i, b := range slices.Backward(all) {
		d = append(d, b.fromAbove(size).Moved(x, (length-b.length())/2)...)
		x = x + b.width() + aisle
		if i == len(all)-1 { // the panel follows the westernmost board
			d = append(d, controlPanel(cfg, size).Moved(x+panelWidth/2, length/2)...)
			x = x + panelWidth + aisle
		}
	}
	top := 2*margin + length*scale
	d = append(scaledForPage(d, scale).Moved(margin, 2*margin), leftAligned(drawing.Italic, margin, margin, 3.6, unbuiltNotice),
		leftAligned(drawing.Bold, margin, top+5, 4.5, fmt.Sprintf("The table from above, %.0f × %.0f, with south at the foot", width, length)))
	return drawing.SVG("The whole table from above", pageWidth, round(top+12), d)
}

// fromAbove draws a board with its cells and sensors, and lettering of the given size.
func (b board) fromAbove(size float64) drawing.Drawing {
	half := b.Pitch / 2
	cell := drawing.Drawing{box(white, steel, -half, -half, half, half)}
	if b.Play > 0 {
		cell = append(cell, circle(glass, steel, 0, 0, b.wellDiameter()/2))
	}
	sensor := b.sensorHole()[0]
	sensor.Fill, sensor.Stroke = green, ink
	d := append(drawing.Drawing{shape(opal, ink, b.outline()...)}, b.everyCell(append(cell, sensor))...)
	return append(d, centred(b.width()/2, b.length()+size, size, fmt.Sprintf("%s board, %g × %g", b.title(), b.width(), b.length())),
		centred(border+half, -size, size, cellName(hw.Cell{})))
}

// controlPanel draws the ring, the buttons and what lies under them, with its middle at the origin.
func controlPanel(cfg config.Config, size float64) drawing.Drawing {
	d := drawing.Drawing{box(none, ink, -panelWidth/2, -170, panelWidth/2, -80),
		centred(0, -125+0.6*size, size, "underneath: the Pi"), centred(0, -125-0.6*size, size, "and the power")}
	if cfg.Ring.Fitted {
		d = append(d, circle(opal, ink, 0, 90, panelWidth/2), centred(0, 90, size, fmt.Sprint("ring of ", cfg.Ring.Count)))
		for i := range cfg.Ring.Count {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(cfg.Ring.Count))
			d = append(d, circle(amber, ink, dialRadius*sin, 90+dialRadius*cos, ledSide/2))
		}
	}
	for _, b := range buttons(cfg) {
		x := map[string]float64{"back": -buttonSpacing, "next": buttonSpacing}[b.String()]
		d = append(d, circle(steel, ink, x, -20, 8), centred(x, -30-size, size, b.String()))
	}
	return d
}
