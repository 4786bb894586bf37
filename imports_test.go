package parlour_test

import (
	"maps"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// The layers that many packages may use, lowest first.
const (
	rules  = "engine engine/games "
	cells  = "hw internal/placement "                                        // what a board has, and where a mat lies
	play   = "internal/house internal/stored internal/command "              // a game at the table, as plain data
	shown  = "internal/situation internal/words "                            // what the table asks for
	signal = "sensors leds "                                                 // changes in, and scenes out
	files  = "internal/atomicfile internal/textfile "                        // plain files
	wired  = "internal/config internal/rig hw/sim "                          // one table, real or modelled
	aGame  = "engine engine/internal/*"                                      // so no game knows another
	aChip  = "periph.io/x/conn/..."                                          // so no driver knows another, or its model
	past   = "internal/stored internal/journal internal/house engine/games " // games that have been played
)

// mayImport says what each package may import beside the standard library. In a name, *
// stands for one folder and /... for any below. A package's own rule comes before one with *.
var mayImport = map[string]string{
	// The rules know nothing of any table.
	"engine":                     "",
	"engine/internal/*":          "engine engine/internal/grid engine/internal/route",
	"engine/internal/tournament": rules,
	"engine/internal/train":      rules + "engine/internal/net",
	"engine/*":                   aGame,
	"engine/games":               "engine engine/*",

	// The hardware knows nothing of any game.
	"hw":      "periph.io/... golang.org/x/sys/unix",
	"hw/*":    aChip,
	"hw/sim":  "hw " + aChip,
	"sensors": "hw",
	"leds":    "hw " + aChip,

	// Plumbing knows neither.
	"internal/atomicfile": "",
	"internal/journal":    "internal/textfile golang.org/x/sys/unix",
	"internal/magnet":     "",
	"internal/priority":   "",
	"internal/safepage":   "",
	"internal/recording":  "",
	"internal/spool":      "",
	"internal/textfile":   "golang.org/x/text/...",

	// Play touches no file, no driver and no configuration.
	"internal/referee":   "engine",
	"internal/placement": "engine hw",
	"internal/house":     "engine engine/touche",
	"internal/stored":    rules + "internal/house",
	"internal/command":   rules + play + "engine/backgammon",
	"internal/situation": "engine " + cells + play,
	"internal/words":     "engine " + cells + play + "leds internal/situation internal/referee github.com/pelletier/go-toml/v2",
	"internal/lights":    "engine " + cells + play + "leds internal/situation",
	"internal/table":     "engine " + cells + play + shown + signal + "internal/referee",
	"internal/trace":     rules + "hw sensors internal/command internal/textfile",
	"internal/voice":     "hw",

	// Games that have been played need no table.
	"internal/export": "engine internal/stored",
	"internal/review": "engine internal/stored internal/house",
	"internal/stats":  "engine " + past,

	// A table, as it is described and wired.
	"internal/config": rules + cells + files + "leds engine/touche internal/house internal/magnet internal/words " +
		"periph.io/x/conn/v3/physic github.com/pelletier/go-toml/v2/unstable",
	"internal/settings":    files + "hw internal/config",
	"internal/calibration": files + "sensors",
	"internal/rig":         signal + "hw/... internal/config " + aChip,
	"internal/diag":        signal + "hw internal/config internal/rig",

	// Drawings and plans work no hardware.
	"internal/drawing":    "engine codeberg.org/go-pdf/fpdf",
	"internal/mat":        "engine " + cells + "internal/drawing internal/magnet internal/words github.com/boombuler/barcode/qr",
	"internal/plan":       "engine internal/drawing internal/magnet",
	"internal/plan/build": rules + cells + "internal/config internal/drawing internal/magnet periph.io/x/conn/v3/physic",

	// The loop and the pages know nothing of each other.
	"internal/daemon": rules + cells + play + shown + signal + wired +
		"internal/table internal/lights internal/priority internal/journal internal/trace golang.org/x/sys/unix",
	"internal/web": rules + cells + play + shown + past +
		"engine/checkers hw/sim internal/config internal/table internal/safepage internal/drawing internal/mat internal/export internal/review internal/priority",
	"internal/owner":   files + "engine hw internal/config internal/settings internal/safepage internal/stats internal/words golang.org/x/...",
	"internal/metrics": rules + "hw sensors internal/table github.com/VictoriaMetrics/metrics",

	"cmd/parlour": rules + "engine/backgammon hw sensors internal/... golang.org/x/... github.com/alecthomas/kong github.com/coreos/go-systemd/...",

	// What tests the program. fakepi shares no code with hw/sim, so that each checks the other.
	".":                          "",
	"deploy":                     "",
	"deploy/guests/player":       "engine engine/checkers internal/...",
	"internal/hands":             "engine " + cells + "internal/trace",
	"internal/review/reviewtest": "engine " + past,
	"internal/whole":             "",
	"tools/fakepi":               "golang.org/x/sys/unix",
}

// forTests are the packages that the program must not contain.
var forTests = []string{"internal/hands", "internal/review/reviewtest"}

func matches(pattern, name string) bool {
	if root, below := strings.CutSuffix(pattern, "/..."); below {
		return name == root || strings.HasPrefix(name, root+"/")
	}
	ok, _ := path.Match(pattern, name)
	return ok
}

func TestImports(t *testing.T) {
	out, err := exec.Command("go", "list", "-tags", "fakepi", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	unused := maps.Clone(mayImport)
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		pkg := path.Clean("." + strings.TrimPrefix(paths[0], "parlour"))
		rule := pkg
		if _, own := mayImport[rule]; !own {
			rule = path.Dir(pkg) + "/*"
		}
		allowed, ruled := mayImport[rule]
		if delete(unused, rule); !ruled {
			t.Errorf("%s has no rule: say in mayImport what it may import", pkg)
			continue
		}
		for _, imported := range paths[1:] {
			name, ours := strings.CutPrefix(imported, "parlour/")
			if root, _, _ := strings.Cut(name, "/"); !ours && !strings.Contains(root, ".") {
				continue // the standard library
			}
			listed := slices.ContainsFunc(strings.Fields(allowed), func(pattern string) bool { return matches(pattern, name) })
			if !listed || pkg == "cmd/parlour" && slices.Contains(forTests, name) {
				t.Errorf("%s may not import %s", pkg, name)
			}
		}
	}
	for rule := range unused {
		t.Errorf("the rule for %s has no package: delete it", rule)
	}
}
