package parlour_test

import (
	"maps"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// Lists of imports that several rules share.
const (
	gameRules    = "engine engine/games "
	cellsAndLEDs = "hw sensors leds "
	gameHelpers  = "engine engine/internal/*"
	periphBuses  = "periph.io/x/conn/..."
	playData     = "internal/play/command internal/play/far internal/play/houserules internal/play/placement " +
		"internal/play/situation internal/play/stored "
	systemHelpers = "internal/sys/* golang.org/x/... "
)

// mayImport says what each package may import beside the standard library. In a name, *
// stands for one folder and /... for any below. The longest rule that fits a package holds.
var mayImport = map[string]string{
	// The rules know nothing of any table, and no game knows another.
	"engine":                     "",
	"engine/*":                   gameHelpers,
	"engine/games":               "engine engine/*",
	"engine/internal/*":          "engine engine/internal/grid engine/internal/route",
	"engine/internal/tournament": gameRules,
	"engine/internal/train":      gameRules + "engine/internal/net",

	// The hardware knows nothing of any game, and no driver knows another or its model.
	"hw":      "periph.io/... golang.org/x/sys/unix",
	"hw/*":    periphBuses,
	"hw/sim":  "hw " + periphBuses,
	"sensors": "hw",
	"leds":    "hw " + periphBuses,

	// The eleven groups.
	"internal/sys/...":  "golang.org/x/text/... golang.org/x/sys/unix",
	"internal/play/...": gameRules + cellsAndLEDs + "internal/play/* engine/backgammon engine/touche",
	"internal/show/...": "engine " + cellsAndLEDs + playData + "internal/show/* internal/sys/cure github.com/pelletier/go-toml/v2",
	"internal/archive/...": gameRules + "internal/archive/* internal/play/houserules internal/play/stored " +
		"internal/sys/cure golang.org/x/sys/unix",
	"internal/device/...": gameRules + cellsAndLEDs + "internal/device/* internal/sys/* hw/* engine/touche " +
		"internal/play/houserules internal/play/placement internal/show/words internal/workshop/magnet " +
		"github.com/pelletier/go-toml/v2/unstable " + periphBuses,
	"internal/workshop/...": gameRules + "hw internal/workshop/... internal/device/config internal/play/placement " +
		"internal/show/words periph.io/x/conn/v3/physic codeberg.org/go-pdf/fpdf github.com/boombuler/barcode/qr",
	"internal/daemon/...": gameRules + cellsAndLEDs + systemHelpers + "hw/sim internal/daemon/* internal/play/* internal/show/* " +
		"internal/archive/journal internal/device/config internal/device/rig github.com/VictoriaMetrics/metrics",
	"internal/web/...": gameRules + playData + systemHelpers + "hw hw/sim engine/checkers internal/web/* " +
		"internal/archive/* internal/show/overview internal/show/words internal/device/config internal/device/settings " +
		"internal/device/calibration internal/workshop/drawing internal/workshop/mat internal/card/... internal/far/* github.com/boombuler/barcode/qr",
	"internal/far/...": "engine " + playData + "internal/far/links internal/play/live internal/archive/journal internal/sys/*",
	"internal/card/...": "hw internal/card/* internal/device/calibration internal/device/config internal/device/diag " +
		"internal/show/lights " + systemHelpers,
	"internal/testing/...": "engine hw internal/play/placement internal/daemon/trace",

	// Within play, the referee knows only the rules, and a game knows nothing of the table's modes.
	"internal/play/referee":  "engine",
	"internal/play/tabletop": "engine " + cellsAndLEDs + playData + "internal/play/referee",
	"internal/play/live":     gameRules + "engine/touche " + cellsAndLEDs + playData + "internal/play/chance internal/play/referee internal/play/tabletop",

	// A backup spans the games and the table's own files.
	"internal/archive/backup": "sensors internal/archive/journal internal/play/stored internal/device/calibration " +
		"internal/device/config internal/device/settings internal/sys/cure internal/sys/diskspace",

	// Only these put the loop and the pages together.
	"internal/daemon/startup": cellsAndLEDs + systemHelpers + "hw/sim internal/... github.com/coreos/go-systemd/...",
	"cmd/parlour":             gameRules + cellsAndLEDs + systemHelpers + "engine/backgammon internal/... github.com/alecthomas/kong",

	// The printed boards are laid out by a program of their own, which the daemon does not contain.
	"pcb/kicad":   "",
	"pcb/circuit": "pcb/kicad",
	"pcb/layout":  "pcb/kicad",
	"pcb/boards":  "pcb/kicad pcb/layout github.com/alecthomas/kong",

	// What tests the program. fakepi shares no code with hw/sim, so that each checks the other.
	".":                    "",
	"deploy":               "",
	"deploy/guests/player": "engine engine/checkers internal/...",
	"tools/fakepi":         "golang.org/x/sys/unix",
}

// forTests are the packages that the program must not contain.
var forTests = []string{"internal/testing/hands", "internal/archive/review/reviewtest"}

// ruleFor is the longest rule that fits a package, or "".
func ruleFor(pkg string) (rule string) {
	if _, own := mayImport[pkg]; own {
		return pkg
	}
	for pattern := range mayImport {
		if matches(pattern, pkg) && len(pattern) > len(rule) {
			rule = pattern
		}
	}
	return rule
}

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
		rule := ruleFor(pkg)
		allowed, ruled := mayImport[rule]
		delete(unused, rule)
		if !ruled {
			t.Errorf("%s has no rule: say in mayImport what it may import", pkg)
			continue
		}
		for _, imported := range paths[1:] {
			name, ours := strings.CutPrefix(imported, "parlour/")
			if root, _, _ := strings.Cut(name, "/"); !ours && !strings.Contains(root, ".") {
				continue // the standard library
			}
			listed := slices.ContainsFunc(strings.Fields(allowed), func(pattern string) bool { return matches(pattern, name) })
			// The programs under deploy are tests themselves.
			shipsTestCode := slices.Contains(forTests, name) && !strings.HasPrefix(pkg, "deploy")
			if !listed || shipsTestCode {
				t.Errorf("%s may not import %s", pkg, name)
			}
		}
	}
	for rule := range unused {
		t.Errorf("the rule for %s has no package: delete it", rule)
	}
}
