package drawing

import (
	"strings"
	"sync"
)

// Face is a style of the one typeface, Times, which every PDF reader has.
type Face uint8

// The faces.
const (
	Roman Face = iota
	Bold
	Italic
)

// baselineDrop is how far a label's baseline lies below its point, as a share of its size. It is half the height of a
// capital.
const baselineDrop = 0.33

func (f Face) style() string { return [...]string{Bold: "B", Italic: "I"}[f] }

// measurer is a document that is never written. It is there to measure text in Times.
var measurer struct {
	sync.Mutex
	pdf *PDF
}

// Width measures a line of text.
func (f Face) Width(text string, size float64) float64 {
	measurer.Lock()
	defer measurer.Unlock()
	if measurer.pdf == nil {
		measurer.pdf = NewPDF("", 1, 1)
	}
	measurer.pdf.setFont(f, size)
	return measurer.pdf.doc.GetStringWidth(measurer.pdf.encode(text))
}

// Wrap breaks text into lines no wider than width, but never inside a word.
func (f Face) Wrap(text string, size, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && f.Width(lines[last]+" "+word, size) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
