package mat

import (
	"bytes"
	"flag"
	"os"
	"regexp"
	"testing"

	"parlour/engine/games"
)

var update = flag.Bool("update", false, "redraw the pictures in docs/games")

const manual = "../../../docs/games/"

func TestTheManualsPicturesAreCurrent(t *testing.T) {
	for _, g := range games.All {
		path, want := manual+g.Name+".svg", Picture(g, Start(g)).SVG()
		if *update {
			if err := os.WriteFile(path, want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date: run go test ./internal/workshop/mat -update", path)
		}
	}
}

func TestTheManualsPositionsRead(t *testing.T) {
	example := regexp.MustCompile("\\| Position \\| `(.*)`")
	for _, g := range games.All {
		page, _ := os.ReadFile(manual + g.Name + ".md")
		found := example.FindSubmatch(page)
		if found == nil {
			t.Errorf("docs/games/%s.md must give the rules, and an example position in a table row: | Position | `…` |", g.Name)
			continue
		}
		text := string(found[1])
		if p, err := g.Parse(text); err != nil || p.String() != text {
			t.Errorf("%s reads %s as %v, %v", g.Name, text, p, err)
		}
	}
}
