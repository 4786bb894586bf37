package build

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"parlour/engine/games"
	"parlour/internal/device/config"
)

var update = flag.Bool("update", false, "redraw the pictures in docs")

func file(t *testing.T, cfg config.Config, name string) []byte {
	t.Helper()
	files := must(Cuts(cfg))(t)
	i := slices.IndexFunc(files, func(f File) bool { return f.Name == name })
	if i < 0 {
		return nil
	}
	return files[i].Data
}

func TestTheLayersAddUpToTheGap(t *testing.T) {
	eachTable(t, func(t *testing.T, cfg config.Config) {
		for _, b := range must(boards(cfg))(t) {
			if sum := b.floor + matDepth + b.lid + b.sensorDepth; math.Abs(sum-cfg.Board(b.name).Build.Gap) > 1e-3 || b.floor < minFloor {
				t.Errorf("%s: %g in all, with a floor of %g", b.name, sum, b.floor)
			}
		}
	})
}

func TestSheetsAreTrueToSize(t *testing.T) {
	eachTable(t, func(t *testing.T, cfg config.Config) {
		for _, b := range must(boards(cfg))(t) {
			for _, name := range []string{"lid", "plate", "wells"} {
				data := file(t, cfg, fmt.Sprintf("%s-%s.svg", b.name, name))
				if name == "wells" && b.Play == 0 {
					if data != nil {
						t.Errorf("%s has wells", b.name)
					}
					continue
				}
				var svg struct {
					Width   string `xml:"width,attr"`
					Height  string `xml:"height,attr"`
					ViewBox string `xml:"viewBox,attr"`
					Circles []struct {
						X float64 `xml:"cx,attr"`
						R float64 `xml:"r,attr"`
					} `xml:"g>circle"`
				}
				if err := xml.Unmarshal(data, &svg); err != nil {
					t.Fatal(err)
				}
				if box := strings.Fields(svg.ViewBox); svg.Width != box[2]+"mm" || svg.Height != box[3]+"mm" {
					t.Errorf("%s: %s by %s shows %v", name, svg.Width, svg.Height, box)
				}
				if name != "wells" {
					continue
				}
				first, second := svg.Circles[0], svg.Circles[1]
				if len(svg.Circles) != b.Files*b.Ranks+len(b.screws()) || math.Abs(second.X-first.X-b.Pitch) > 1e-3 {
					t.Errorf("%d holes, %g apart", len(svg.Circles), second.X-first.X)
				}
				for _, p := range b.pieces {
					if play := first.R - p.width/2; math.Abs(play-b.Play) > 1e-3 {
						t.Errorf("a %s has %g of play, want %g", p.name, play, b.Play)
					}
				}
			}
		}
	})
}

func TestEveryGameHasItsPieces(t *testing.T) {
	for name, want := range map[string]int{"touche": 0, "checkers": 24, "military": 32, "bunkerhill": 26, "backgammon": 30, "tousel": 12} {
		if got := menNeeded(must(games.Find(name))(t)); got != want {
			t.Errorf("%s needs %d men, not %d", name, want, got)
		}
	}
}

func TestOpenSCADRendersEachPiece(t *testing.T) {
	need(t, "openscad")
	for _, cfg := range []config.Config{config.Reference(), example(t, "starter.toml")} {
		for _, b := range must(boards(cfg))(t) {
			for _, p := range b.pieces {
				dir := t.TempDir()
				source, mesh := filepath.Join(dir, "piece.scad"), filepath.Join(dir, "piece.stl")
				if err := os.WriteFile(source, b.scad(p), 0o666); err != nil {
					t.Fatal(err)
				}
				if out, err := exec.Command("openscad", "--hardwarnings", "--export-format", "asciistl", "-o", mesh, source).CombinedOutput(); err != nil {
					t.Fatalf("%s: %v\n%s", p.name, err, out)
				}
				var radius, height, pocket float64
				for line := range strings.Lines(string(must(os.ReadFile(mesh))(t))) {
					var x, y, z float64
					if _, err := fmt.Sscanf(strings.TrimSpace(line), "vertex %g %g %g", &x, &y, &z); err == nil {
						radius, height = max(radius, math.Hypot(x, y)), max(height, z)
						if math.Abs(z-b.floor) < 0.01 {
							pocket = max(pocket, 2*math.Hypot(x, y))
						}
					}
				}
				if math.Abs(2*radius-p.width) > 0.01 || math.Abs(height-p.height) > 0.01 || math.Abs(pocket-b.Magnet.Diameter-pocketPlay) > 0.01 {
					t.Errorf("%s %s is %g by %g, with a pocket of %g at its floor", b.name, p.name, 2*radius, height, pocket)
				}
			}
		}
	}
}

func TestTheOrderCoversTheNetlist(t *testing.T) {
	eachTable(t, func(t *testing.T, cfg config.Config) {
		var text bytes.Buffer
		if err := must(Parts(cfg))(t).WriteCSV(&text); err != nil {
			t.Fatal(err)
		}
		ordered := map[string]int{}
		for _, row := range must(csv.NewReader(&text).ReadAll())(t)[1:] {
			ordered[strings.TrimSuffix(row[3], " (E)")] += must(strconv.Atoi(row[0]))(t)
		}
		used := map[string]int{}
		for _, c := range trace(t, cfg).components {
			used[strings.TrimSuffix(c.what, " (E)")]++
		}
		for what, count := range used {
			if ordered[what] != count {
				t.Errorf("%d of %s are wired, and %d ordered", count, what, ordered[what])
			}
		}
	})
}

func TestTheGuidesPicturesAreCurrent(t *testing.T) {
	for _, name := range []string{"section.svg", "layout.svg"} {
		path, want := "../../../../docs/"+name, file(t, config.Reference(), name)
		if *update {
			if err := os.WriteFile(path, want, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("docs/%s is out of date: run go test ./internal/workshop/plan/build -update", name)
		}
	}
}
