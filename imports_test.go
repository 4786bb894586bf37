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
	cells  = "hw internal/play/placement "                                                     // what a board has, and where a mat lies
	play   = "internal/play/house internal/play/stored internal/play/command "                 // a game at the table, as plain data
	shown  = "internal/play/situation internal/show/words "                                    // what the table asks for
	signal = "sensors leds "                                                                   // changes in, and scenes out
	files  = "internal/sys/atomicfile internal/sys/textfile "                                  // plain files
	wired  = "internal/device/config internal/device/rig hw/sim "                              // one table, real or modelled
	aGame  = "engine engine/internal/*"                                                        // so no game knows another
	aChip  = "periph.io/x/conn/..."                                                            // so no driver knows another, or its model
	past   = "internal/play/stored internal/archive/journal internal/play/house engine/games " // games that have been played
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
	"internal/sys/atomicfile":   "",
	"internal/archive/journal":  "internal/sys/textfile golang.org/x/sys/unix",
	"internal/workshop/magnet":  "",
	"internal/sys/priority":     "",
	"internal/web/safepage":     "",
	"internal/daemon/recording": "",
	"internal/sys/spool":        "",
	"internal/sys/textfile":     "golang.org/x/text/...",

	// Play touches no file, no driver and no configuration.
	"internal/play/referee":   "engine",
	"internal/play/placement": "engine hw",
	"internal/play/house":     "engine engine/touche",
	"internal/play/stored":    rules + "internal/play/house",
	"internal/play/command":   rules + play + "engine/backgammon",
	"internal/play/situation": "engine " + cells + play,
	"internal/show/words":     "engine " + cells + play + "leds internal/play/situation internal/play/referee github.com/pelletier/go-toml/v2",
	"internal/show/lights":    "engine " + cells + play + "leds internal/play/situation",
	"internal/play/table":     "engine " + cells + play + shown + signal + "internal/play/referee",
	"internal/daemon/trace":   rules + "hw sensors internal/play/command internal/sys/textfile",
	"internal/show/voice":     "hw",

	// Games that have been played need no table.
	"internal/archive/export": "engine internal/play/stored",
	"internal/archive/review": "engine internal/play/stored internal/play/house",
	"internal/archive/stats":  "engine " + past,

	// A table, as it is described and wired.
	"internal/device/config": rules + cells + files + "leds engine/touche internal/play/house internal/workshop/magnet internal/show/words " +
		"periph.io/x/conn/v3/physic github.com/pelletier/go-toml/v2/unstable",
	"internal/device/settings":    files + "hw internal/device/config",
	"internal/device/calibration": files + "sensors",
	"internal/device/rig":         signal + "hw/... internal/device/config " + aChip,
	"internal/device/diag":        signal + "hw internal/device/config internal/device/rig",

	// Drawings and plans work no hardware.
	"internal/workshop/drawing":    "engine codeberg.org/go-pdf/fpdf",
	"internal/workshop/mat":        "engine " + cells + "internal/workshop/drawing internal/workshop/magnet internal/show/words github.com/boombuler/barcode/qr",
	"internal/workshop/plan":       "engine internal/workshop/drawing internal/workshop/magnet",
	"internal/workshop/plan/build": rules + cells + "internal/device/config internal/workshop/drawing internal/workshop/magnet periph.io/x/conn/v3/physic",

	// The loop and the pages know nothing of each other.
	"internal/daemon": rules + cells + play + shown + signal + wired +
		"internal/play/table internal/show/lights internal/sys/priority internal/archive/journal internal/daemon/trace golang.org/x/sys/unix",
	"internal/web": rules + cells + play + shown + past +
		"engine/checkers hw/sim internal/device/config internal/play/table internal/web/safepage internal/workshop/drawing internal/workshop/mat internal/archive/export internal/archive/review internal/sys/priority",
	"internal/web/owner":      files + "engine hw internal/device/config internal/device/settings internal/web/safepage internal/archive/stats internal/show/words golang.org/x/...",
	"internal/daemon/metrics": rules + "hw sensors internal/play/table github.com/VictoriaMetrics/metrics",

	"internal/daemon/startup": "hw sensors internal/... golang.org/x/... github.com/coreos/go-systemd/...",

	"cmd/parlour": rules + "engine/backgammon hw sensors internal/... golang.org/x/... github.com/alecthomas/kong github.com/coreos/go-systemd/...",

	// What tests the program. fakepi shares no code with hw/sim, so that each checks the other.
	".":                                  "",
	"deploy":                             "",
	"deploy/guests/player":               "engine engine/checkers internal/...",
	"internal/testing/hands":             "engine " + cells + "internal/daemon/trace",
	"internal/archive/review/reviewtest": "engine " + past,
	"internal/testing/e2e":               "",
	"tools/fakepi":                       "golang.org/x/sys/unix",
}

// forTests are the packages that the program must not contain.
var forTests = []string{"internal/testing/hands", "internal/archive/review/reviewtest"}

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
