package parlour_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fenced      = regexp.MustCompile("(?s)```.*?```")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// prose is a Markdown file without its fenced examples.
func prose(path string) (string, error) {
	text, err := os.ReadFile(path)
	return fenced.ReplaceAllString(string(text), ""), err
}

// anchors names a page's headings as GitHub does.
func anchors(text string) (names []string) {
	for _, h := range heading.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return names
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	err := filepath.WalkDir(".", func(page string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" || entry.Name() == "node_modules":
			return filepath.SkipDir
		case filepath.Ext(page) != ".md":
			return nil
		}
		text, err := prose(page)
		for _, l := range link.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(l[1], "://") {
				checkLink(t, page, l[1])
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkLink(t *testing.T, page, target string) {
	file, anchor, _ := strings.Cut(target, "#")
	path := page
	if file != "" {
		path = filepath.Join(filepath.Dir(page), file)
	}
	if _, err := os.Stat(path); err != nil {
		t.Errorf("%s links to %s: %v", page, target, err)
	} else if text, _ := prose(path); anchor != "" && !slices.Contains(anchors(text), anchor) {
		t.Errorf("%s links to %s, but %s has no such heading", page, target, path)
	}
}
