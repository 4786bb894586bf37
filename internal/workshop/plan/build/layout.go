package build

import (
	"fmt"
	"math"
	"slices"

	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/internal/workshop/drawing"
)

// The dial and the buttons are as the printed ones.
const (
	dialRadius    = 60.0
	buttonSpacing = 46.0
	aisle         = 40.0 // between the table's parts
	panelWidth    = 150.0
)

// layout shows one way to lay the table out. The controls and the Pi lie between the boards,
// where their cables are shortest.
func layout(cfg config.Config, all []board) []byte {
	width, length := panelWidth+2*aisle, 340.0
	for _, b := range all {
		width, length = width+b.width()+aisle, max(length, b.length())
	}
	length += 2 * aisle
	scale := (pageWidth - 2*margin) / width
	size := 3.2 / scale // of the lettering

	d, x := drawing.Drawing{box(wood, ink, 0, 0, width, length)}, aisle
	for i, b := range slices.Backward(all) {
		d, x = append(d, b.fromAbove(size).Moved(x, (length-b.length())/2)...), x+b.width()+aisle
		if i == len(all)-1 {
			d, x = append(d, panel(cfg, size).Moved(x+panelWidth/2, length/2)...), x+panelWidth+aisle
		}
	}
	top := 2*margin + length*scale
	d = append(shown(d, scale).Moved(margin, 2*margin), flush(drawing.Italic, margin, margin, 3.6, unbuilt),
		flush(drawing.Bold, margin, top+5, 4.5, fmt.Sprintf("The table from above, %.0f × %.0f, with south at the foot", width, length)))
	return drawing.SVG("The whole table from above", pageWidth, round(top+12), d)
}

func (b board) fromAbove(size float64) drawing.Drawing {
	half := b.Pitch / 2
	cell := drawing.Drawing{box(white, steel, -half, -half, half, half)}
	if b.Play > 0 {
		cell = append(cell, circle(glass, steel, 0, 0, b.well()/2))
	}
	sensor := b.seat()[0]
	sensor.Fill, sensor.Stroke = green, ink
	d := append(drawing.Drawing{shape(opal, ink, b.edge()...)}, b.everyCell(append(cell, sensor))...)
	return append(d, centred(b.width()/2, b.length()+size, size, fmt.Sprintf("%s board, %g × %g", b.title(), b.width(), b.length())),
		centred(border+half, -size, size, square(hw.Cell{})))
}

// panel is the ring, the buttons and what lies under them, about its own middle.
func panel(cfg config.Config, size float64) drawing.Drawing {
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
