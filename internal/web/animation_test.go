package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"math/bits"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/daemon/trace"
)

var animate = flag.Bool("animate", false, "record docs/table.gif again")

// TestChromiumTheReadmesAnimation plays a spin, a lift and a refusal.
func TestChromiumTheReadmesAnimation(t *testing.T) {
	g := must(games.Find("backgammon"))
	s := sit(t, false, trace.Header{Game: g, Position: g.Starts[0], Spins: []engine.Spin{{6, 1}}})
	f := newFilm(s)
	f.watch(1200 * time.Millisecond)

	s.press("ok")
	f.watch(3500 * time.Millisecond)
	s.shows(`#dial[data-spin="6-1"]`)

	f.lift("reed:a9")
	f.watch(2500 * time.Millisecond)
	s.shows(place("reed:h10") + lit)

	f.put("reed:i7") // on a point that Black holds
	f.watch(6 * time.Second)
	s.shows("#status.refusal")

	f.lift("reed:i7")
	f.put("reed:h10")
	f.watch(2 * time.Second)
	s.shows("#status:not(.refusal)")

	if *animate {
		var file bytes.Buffer
		if err := gif.EncodeAll(&file, animation(f.frames)); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile("../../docs/table.gif", file.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

const frameTime = 100 * time.Millisecond

// film is a sitting that, with -animate, takes a screenshot for each frameTime of
// the table's clock.
type film struct {
	*sitting
	x, y   float64 // of the mouse
	frames []image.Image
}

func newFilm(s *sitting) *film {
	s.do(chromedp.EmulateViewport(1060, 600)) // small, so that the sentences can be read in the README
	// The arrows swing by the browser's clock, so stop them for watch to move.
	eval[bool](s.page, `addEventListener('transitionrun', ({target}) => target.matches('.arrow') && target.getAnimations().forEach((a) => {
		a.pause();
		a.currentTime = 0;
	})), true`)
	return &film{sitting: s}
}

// watch lets time pass.
func (f *film) watch(d time.Duration) {
	f.t.Helper()
	for range d / frameTime {
		f.pass(frameTime)
		if *animate {
			f.catchUp()
			f.frames = append(f.frames, must(png.Decode(bytes.NewReader(run(f.page, chromedp.CaptureScreenshot())))))
		}
	}
}

// catchUp waits until the page shows the table as it is now.
func (f *film) catchUp() {
	f.t.Helper()
	eye := newLEDLevels(f.Config.Table.Brightness)
	f.until(`((lit) => [...document.querySelectorAll('.cell')].every((cell) => (cell.dataset.lit ?? '') === (lit[cell.dataset.place] ?? '')) &&
		[...document.querySelectorAll('.led')].every((led, n) => (led.dataset.lit ?? '') === (lit['ring:' + n] ?? '')))(%s)`,
		must(json.Marshal(eye.cssColours(f.daemon.Table.Lit()))))
	f.until("document.querySelector('#prompt').textContent === %q", capital(f.View().Prompt))
	eval[bool](f.page, `new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)).then(() => {
		for (const a of document.getAnimations()) {
			if (a.playState === 'paused') a.currentTime += %d;
			else a.finish();
		}
		return true;
	})`, frameTime.Milliseconds())
}

func (f *film) lift(cell string) {
	f.t.Helper()
	f.x, f.y = f.centre(place(cell))
	f.point(down, f.x, f.y)
	f.shows(".piece.held")
	f.felt()
}

// put drags the piece in hand to a cell, and lets it go.
func (f *film) put(cell string) {
	f.t.Helper()
	x, y := f.centre(place(cell))
	for steps := 7.0; steps > 0; steps-- {
		f.x, f.y = f.x+(x-f.x)/steps, f.y+(y-f.y)/steps
		f.point(along, f.x, f.y)
		f.shows(".piece.dragged")
		f.watch(frameTime)
	}
	f.point(up, x, y)
	f.shows("#stage:not(.holding)")
	f.felt()
}

// animation makes a GIF that loops. To keep it small, a frame holds only the
// pixels that have visibly changed.
func animation(frames []image.Image) *gif.GIF {
	const unchanged = 0 // the transparent colour
	const visible = 14 * 14
	colours := paletteOf(frames, 255)
	palette := append(color.Palette{color.Transparent}, colours...)
	nearest := map[color.RGBA]uint8{}
	bounds := frames[0].Bounds()
	drawn := image.NewRGBA(bounds) // each pixel's true colour when it was last drawn
	var out gif.GIF
	for _, frame := range frames {
		changes := image.NewPaletted(bounds, palette)
		changed := image.Rect(0, 0, 1, 1)
		for y := range bounds.Dy() {
			for x := range bounds.Dx() {
				c, old := pixel(frame, x, y), drawn.RGBAAt(x, y)
				if old.A != 0 && distance(c, old) < visible {
					continue
				}
				if nearest[c] == unchanged {
					nearest[c] = uint8(1 + colours.Index(c))
				}
				drawn.SetRGBA(x, y, c)
				changes.SetColorIndex(x, y, nearest[c])
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		out.Image = append(out.Image, changes.SubImage(changed).(*image.Paletted))
		out.Delay = append(out.Delay, int(frameTime/(10*time.Millisecond)))
	}
	out.Config = image.Config{ColorModel: palette, Width: bounds.Dx(), Height: bounds.Dy()}
	return &out
}

// paletteOf chooses n colours of the frames, one at a time. Each is the one that
// those before it serve worst, counting both its error and how common it is.
func paletteOf(frames []image.Image, n int) color.Palette {
	counts := map[color.RGBA]int{}
	for _, frame := range frames {
		for y := 0; y < frame.Bounds().Dy(); y += 2 {
			for x := 0; x < frame.Bounds().Dx(); x += 2 {
				counts[pixel(frame, x, y)]++
			}
		}
	}
	candidates := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Compare(hex(a), hex(b)) })
	errs := slices.Repeat([]int{3 * 255 * 255}, len(candidates))
	var palette color.Palette
	for range n {
		var worst color.RGBA
		most := -1
		for i, c := range candidates {
			if loss := errs[i] * bits.Len(uint(counts[c])); loss > most {
				worst, most = c, loss
			}
		}
		palette = append(palette, worst)
		for i, c := range candidates {
			errs[i] = min(errs[i], distance(c, worst))
		}
	}
	return palette
}

func pixel(frame image.Image, x, y int) color.RGBA {
	return color.RGBAModel.Convert(frame.At(x, y)).(color.RGBA)
}

// distance is the square of how far apart two colours are.
func distance(a, b color.RGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return red*red + green*green + blue*blue
}
