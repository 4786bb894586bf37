package export

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"parlour/internal/play/stored"
)

// FuzzExport wants any game that loads to be written as text that is safe to print.
func FuzzExport(f *testing.F) {
	const date = "\t2026-03-14T19:30:00Z\n"
	f.Add("start\tcheckers\tB:W21,22:B11,12" + date + "rules\tclock=10m+5s\nplayer\twhite\tZoë \"Z\"\nmove\t11-15\tW:W21,22:B12,15\nend\twhite\tresigned")
	f.Add("start\tbackgammon\twhite:4HPwATDgc/ABMA" + date + "match\t2\t7\t1\t0\t1\t0\nplayer\tblack\tA: B\nlead\t3-4\nlead\t1-2\nleads\twhite\nspin\t3-1\n" +
		"move\t8/5 6/5\tblack:sGfwATDgc/ABMA\ndouble\ntake\nspin\t2-1\nend\tblack\tresigned\t4\nleft")
	f.Add("start\ttouche\tturn=white round= square= last=" + date + "rules\tstrips=00001/00011/00111/01111/10101\ncomputer\t1\tred\nend\tnone\tgiven up")
	f.Fuzz(func(t *testing.T, text string) {
		g, _, _ := stored.Load(strings.Split(text, "\n"))
		if g == nil {
			return
		}
		for _, format := range Formats(g.Game) {
			var out bytes.Buffer
			err := Write(&out, format, 1, g)
			unsafe := bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return unicode.IsControl(r) && r != '\n' })
			if unsafe || err != nil && out.Len() > 0 || format == "json" && !json.Valid(out.Bytes()) {
				t.Errorf("%s gives %q, %v", format, &out, err)
			}
		}
	})
}
