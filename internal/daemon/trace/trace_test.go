package trace

import (
	"io"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

const sample = `# A turn, and a mishap.
game backgammon
position white:4HPwATDgc/ABMA   # the usual start
spins 3-1 6-6
seed 7
config "[colours.backgammon]"
config "white = \"#ffffff\""
1.0 press ok
4.0 lift reed:i3
4.6 place reed:e1 # at last
5 place hall:c3 square
6 press back 2.5
7 fault files absent
8 mend files
9 powercut
9 boot
10 show
`

func read(text string) (Header, []Action, error) {
	r, err := NewReader(strings.NewReader(text))
	if err != nil {
		return Header{}, nil, err
	}
	var actions []Action
	for {
		a, err := r.Read()
		if err == io.EOF {
			return r.Header, actions, nil
		} else if err != nil {
			return r.Header, actions, err
		}
		a.Line = 0
		actions = append(actions, a)
	}
}

func TestFilesReadTheSameHoweverTheyAreSaved(t *testing.T) {
	header, actions, err := read(sample)
	if err != nil || len(actions) != 10 || header.Seed != 7 || len(header.Spins) != 2 || !strings.Contains(header.Config, `"#ffffff"`) {
		t.Fatalf("%+v, %v, %v", header, actions, err)
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(sample)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"CRLF":        strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":          strings.ReplaceAll(sample, "\n", "\r"),
		"BOM":         "\ufeff" + sample,
		"UTF-16":      string(wide),
		"blank lines": strings.ReplaceAll(sample, "\n", " \n\n\t"),
		"tabs":        strings.NewReplacer("0 ", "0\t", "game ", "game\t", "lift ", "lift\t\t").Replace(sample),
		"capitals":    strings.NewReplacer("game backgammon", "GAME Backgammon", "press ok", "Press OK", "reed:e1", "REED:E1").Replace(sample),
		"no last LF":  strings.TrimSpace(sample),
	} {
		if h, a, err := read(text); err != nil || !reflect.DeepEqual(h, header) || !reflect.DeepEqual(a, actions) {
			t.Errorf("%s: %+v, %v, %v", name, h, a, err)
		}
	}
}

func TestABadLineIsNamedWithItsCure(t *testing.T) {
	for text, want := range map[string]string{
		"game chess":                         "line 1: ",
		"game touche\ngame touche":           "line 2: game is given twice",
		"position B:W1:B2":                   "line 1: a position needs its game",
		"position x\n\ngame checkers":        "line 1: ",
		"spins 7-1":                          "as in 3-1",
		"seed -1":                            "as in seed 7",
		"lift reed:a1":                       "a time and an action",
		"1 lift reed:a1\nseed 1":             "line 2: \"seed\" is not a time",
		"1,5 show":                           "as in 1.5",
		"1e9 show":                           "31 days at most",
		"2 show\n1 show":                     "in the order of their times",
		"1":                                  "is not an action",
		"1 lift":                             "write lift reed:c4",
		"1 lift c4":                          "as in hall:c3",
		"1 place hall:c3":                    "write place hall:c3 round",
		"1 press start":                      "ok, next or back",
		"config x":                           "double quotes",
		strings.Repeat("#", maxLine+1):       "is this a trace?",
		strings.Repeat("spins 1-1\n", 1<<17): "a header may have",
	} {
		if _, _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: %v", text, err)
		}
	}
}

// FuzzRead checks that whatever is read can be written, and then reads the same.
func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("game touche\nposition turn=white round=a1 square= last=a1\nstored \"back\"\n0 stop")
	f.Add("1 do start checkers B:W21:BK2\n2 do learn tousel\n3 do resign white 2\n4 do double\n5 do propose game=backgammon&match=7&white=A%23")
	f.Add("\xff\xfe1\x00 \x00s\x00h\x00o\x00w\x00")
	f.Fuzz(func(t *testing.T, text string) {
		_, actions, _ := read(text)
		for _, a := range actions {
			if _, again, err := read(a.String()); err != nil || len(again) != 1 || again[0].String() != a.String() {
				t.Fatalf("%q reads as %v, %v", a, again, err)
			}
		}
	})
}
