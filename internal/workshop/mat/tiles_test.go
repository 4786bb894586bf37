package mat

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"testing"

	"parlour/hw"
	"parlour/internal/workshop/drawing"
)

func TestTilesCoverAnySheetAndFitThePage(t *testing.T) {
	for _, paper := range []Paper{A4, Letter} {
		for i := range hw.MaxSide * hw.MaxSide {
			s := newBoardSheet("", hw.Size{Files: 1 + i%hw.MaxSide, Ranks: 1 + i/hw.MaxSide})
			tiles := s.tile(paper)
			check := func(cuts []float64, length, room float64) {
				ok := cuts[0] == 0 && cuts[len(cuts)-1] == length
				for i, cut := range cuts[1:] {
					ok = ok && cuts[i] < cut && cut-cuts[i] <= room
				}
				if !ok {
					t.Errorf("%g mm is cut at %v, with room for %g", length, cuts, room)
				}
			}
			check(tiles.xs, s.Width, tiles.paper.Width-2*margin)
			check(tiles.ys, s.Height, tiles.paper.Height-2*margin-footer)
		}
	}
}

func TestCutsFallBetweenCellsWhereThatCostsNoPage(t *testing.T) {
	if got := matOf("touche").tile(A4); got.pages() != 2 || !slices.Equal(got.xs, []float64{0, 120, 200}) {
		t.Errorf("Touché is cut at %v and %v", got.xs, got.ys)
	}
	for _, paper := range []Paper{A4, Letter} {
		if got := matOf("checkers").tile(paper).pages(); got != 6 {
			t.Errorf("Checkers takes %d pages of %v", got, paper)
		}
	}
}

// The pages are printed by another program, at five dots to the millimetre.
const dots = 5

func printPage(t *testing.T, pdf []byte, page int) image.Image {
	t.Helper()
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("pdftoppm is not installed")
	}
	cmd := exec.Command("pdftoppm", "-png", "-r", fmt.Sprint(dots*25.4), "-f", strconv.Itoa(page), "-singlefile", "-")
	cmd.Stdin = bytes.NewReader(pdf)
	return must(png.Decode(bytes.NewReader(must(cmd.Output()))))
}

// inked is the bounds of the dots within r whose blue is dark.
func inked(page image.Image, r image.Rectangle) (bounds image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if _, _, blue, _ := page.At(x, y).RGBA(); blue < 0xc000 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestAPrintedPageIsTrueToSize(t *testing.T) {
	// A square, 30 mm by 30, lies 20 mm from the left and the top of the last tile.
	s := &Sheet{Width: 320, Height: 400, marks: drawing.Drawing{shape(ink, none, 0, drawing.Corners(180, 150, 210, 180)...)}}
	for _, paper := range []Paper{A4, Letter} {
		page := printPage(t, must(s.PDF(paper)), 4)
		measure := func(what string, got int, want float64) {
			if math.Abs(float64(got)/dots-want) > 0.41 {
				t.Errorf("on %v, %s is %g mm, want %g", paper, what, float64(got)/dots, want)
			}
		}
		width, height := page.Bounds().Dx(), page.Bounds().Dy()
		measure("the page's width", width, paper.Width)
		measure("the page's height", height, paper.Height)

		sides := inked(page, image.Rect(0, 5*dots, width, 6*dots))
		ends := inked(page, image.Rect(0, 0, sides.Min.X-3*dots, 220*dots))
		measure("the width between the cut marks", sides.Dx(), 160)
		measure("the height between the cut marks", ends.Dy(), 200)

		square := inked(page, image.Rect(sides.Min.X, ends.Min.Y, sides.Max.X, ends.Max.Y).Inset(dots))
		measure("the square's width", square.Dx(), 30)
		measure("the square's height", square.Dy(), 30)
		measure("the square from the left cut", square.Min.X-sides.Min.X, 20)
		measure("the square from the top cut", square.Min.Y-ends.Min.Y, 20)

		ticks := height - 14*dots
		measure("the ruler", inked(page, image.Rect(80*dots, ticks, width, ticks+1)).Dx(), 100)
	}
}
