package parlour_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport says what each part may import beside itself and the standard
// library. A part that is not listed may import anything.
var mayImport = map[string][]string{
	"parlour/engine":           {},
	"parlour/hw":               {"periph.io", "golang.org/x/sys"},
	"parlour/sensors":          {"parlour/hw"},
	"parlour/leds":             {"parlour/hw", "periph.io/x/conn"},
	"parlour/internal/referee": {"parlour/engine"},
	"parlour/internal/table": {
		"parlour/engine", "parlour/hw", "parlour/sensors", "parlour/leds", "parlour/internal/command", "parlour/internal/house", "parlour/internal/placement",
		"parlour/internal/referee", "parlour/internal/situation", "parlour/internal/stored", "parlour/internal/words",
	},
	"parlour/internal/command":   {"parlour/engine", "parlour/internal/house", "parlour/internal/stored"},
	"parlour/internal/house":     {"parlour/engine"},
	"parlour/internal/situation": {"parlour/engine", "parlour/hw", "parlour/internal/command", "parlour/internal/house", "parlour/internal/placement"},
	"parlour/internal/lights": {
		"parlour/engine", "parlour/hw", "parlour/leds", "parlour/internal/command", "parlour/internal/placement", "parlour/internal/situation", "parlour/internal/stored",
	},
	"parlour/internal/words": {
		"parlour/engine", "parlour/hw", "parlour/leds", "parlour/internal/command", "parlour/internal/referee", "parlour/internal/situation",
		"parlour/internal/house", "parlour/internal/stored", "github.com/pelletier/go-toml",
	},
	"parlour/internal/voice":      {"parlour/hw"},
	"parlour/internal/atomicfile": {},
	"parlour/internal/recording":  {},
	"parlour/internal/settings":   {"parlour/hw", "parlour/internal/atomicfile", "parlour/internal/config"},
}

func TestImports(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	within := func(path string) func(string) bool {
		return func(part string) bool { return path == part || strings.HasPrefix(path, part+"/") }
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		for part, allowed := range mayImport {
			for _, path := range paths[1:] {
				root, _, _ := strings.Cut(path, "/")
				standard := root != "parlour" && !strings.Contains(root, ".")
				if within(paths[0])(part) && !standard && !slices.ContainsFunc(append(allowed, part), within(path)) {
					t.Errorf("%s imports %s", paths[0], path)
				}
			}
		}
	}
}
