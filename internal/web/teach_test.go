package web

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/daemon/trace"
	"parlour/internal/play/situation"
)

var wholeGames = flag.Bool("whole", false, "play each game in Chromium from its set-up, and not from near its end")

// labelled is the first place whose label says something, if any.
func (s *sitting) labelled(words string) string {
	return eval[string](s.page, `document.querySelector('[data-place][aria-label*=%q]')?.dataset.place ?? ''`, words)
}

// caughtUp waits for the page to show the table as it now is.
func (s *sitting) caughtUp() {
	s.t.Helper()
	s.shows("#stage:not([aria-busy=true])")
	s.until("document.querySelector('#prompt').textContent === %q", s.View().Prompt)
	s.until(`document.querySelectorAll('[aria-label*="lift this"], [aria-label*="place here"]').length === %d`, s.signals())
}

func (s *sitting) signals() (n int) {
	for _, meanings := range s.cellsOf(s.View().Situation) {
		if all := strings.Join(meanings, ","); strings.Contains(all, "lift this") || strings.Contains(all, "place here") {
			n++
		}
	}
	return n
}

// followThePage does one thing that the page asks for, or else asks it for a hint.
func (s *sitting) followThePage() {
	s.t.Helper()
	s.caughtUp()
	from, to, prompt := s.labelled("lift this"), s.labelled("place here"), strings.ToLower(s.text("#prompt"))
	switch {
	case strings.Contains(prompt, "press ok") && (from+to == "" || strings.Contains(prompt, "if so")), strings.Contains(prompt, "might move") && strings.Contains(prompt, "then press ok"):
		s.press("ok")
	case from+to == "":
		s.press("next")
	default:
		piece := fmt.Sprintf(`.piece[data-at=%q]`, from)
		if from == "" { // from the tray of whoever has it to place
			piece = eval[string](s.page, `['.piece.spare.square', '.piece.spare:not(.square)'].slice(%t ? 0 : 1).find((s) => document.querySelector(s))`,
				strings.Contains(prompt, "square pawn from"))
		}
		id := eval[string](s.page, "[...document.querySelectorAll(%q)].at(-1).dataset.id", piece)
		s.carryBy(fmt.Sprintf(".piece[data-id=%q]", id), func() string {
			if s.caughtUp(); to == "" {
				return "south"
			}
			return eval[string](s.page, `document.querySelector('[aria-label*="place here"]')?.dataset.place ?? %q`, to)
		})
	}
	s.pass(3 * time.Second)
}

func (s *sitting) followUntil(selector, text string) {
	s.t.Helper()
	for steps := 0; !strings.Contains(s.text(selector), text); steps++ {
		if s.followThePage(); steps > 2000 {
			s.t.Fatalf("the page never says %q, but: %s", text, s.text("#status"))
		}
		s.caughtUp()
	}
}

// TestChromiumByWhatThePageShows follows each lesson and then a game to its end, by the
// page's words and labels.
func TestChromiumByWhatThePageShows(t *testing.T) {
	for i, g := range games.All {
		t.Run(g.Name, func(t *testing.T) {
			s := sit(t, i%2 == 0, trace.Header{Seed: 4})
			s.choose(g.Name)
			s.caughtUp()
			s.click("#learn")
			s.says("#headline", "Lesson")
			s.until("document.querySelectorAll('.piece:not(.spare)').length === %d", len(s.View().Mat.Lay(g.Lesson.Start)))
			s.pass(3 * time.Second)
			s.says("#headline", "move 1 of")
			s.shoot("lesson-" + g.Name)
			s.followUntil("#headline", "Lesson finished")
			s.press("ok")
			s.says("#news", "level 1")
			s.until("document.querySelectorAll('.piece:not(.spare)').length === %d", len(s.View().Mat.Lay(g.Starts[0])))

			header := trace.Header{Seed: 4, Game: g, Position: g.Lesson.Before(len(g.Lesson.Moves) - 1)}
			if *wholeGames {
				header.Position = nil
			}
			s = sit(t, false, header)
			var diary []string
			for steps, moves := 0, 0; s.View().State != situation.StateOver; steps++ {
				now := s.View().Situation
				diary = append(diary, fmt.Sprintf("%s %s: %v", now.Code, now.Play.Move, s.cellsOf(now)))
				if s.followThePage(); len(s.View().Moves) > moves {
					steps, moves, diary = 0, len(s.View().Moves), nil
				} else if steps > 20 {
					s.shoot("failed")
					t.Fatalf("stuck at %v with %v:\n%s", s.View().Position, s.View().Spin, strings.Join(diary, "\n"))
				}
			}
			s.shows("body[data-state=over]")
			t.Log(len(s.View().Moves), "moves:", s.text("#headline"))
		})
	}
}

func TestChromiumWatchingInMidGame(t *testing.T) {
	s := sit(t, false, trace.Header{Game: must(games.Find("military"))})
	s.play(s.pick())
	for _, address := range []string{eval[string](s.page, "location.origin"), serve(t, Onlookers(s.Source))} {
		p := open(t, address+"/watch", false)
		p.until("document.querySelectorAll('.piece:not(.spare)').length === %d", len(s.View().Mat.Lay(s.View().Position)))
		p.says("#holdings", "Blue: 3 in reserve, 0 of 3 crossings")
		p.says("#moves", "A Private from")
		p.shows(`#live[href="/watch"]`)
		p.shoot("watch-military")
	}
}

func TestChromiumAParkedGame(t *testing.T) {
	for _, way := range []string{"#parked [value=checkers]", "#games [value=checkers]"} {
		s := sit(t, false, trace.Header{Game: must(games.Find("checkers"))})
		s.play(s.pick())
		s.pass(11 * time.Minute)
		s.press("next") // from the parked game that stands
		s.shows("#stage[data-game=military]")
		s.choose("touche")
		s.says("#prompt", "round pawn on a green light")
		s.says("#parked", "Back to Checkers")
		s.shoot("parked")
		s.click(way)
		s.pass(time.Second)
		s.says("#headline", "White’s turn")
		if s.play(s.pick()); len(s.View().Moves) != 2 {
			t.Errorf("%s: the game has %d moves", way, len(s.View().Moves))
		}
	}
}

func TestChromiumWhatNoSensorFeels(t *testing.T) {
	s := sit(t, false, trace.Header{Game: must(games.Find("checkers"))})
	s.carry(`.piece[data-at="reed:f7"]`, "reed:f6")
	s.says("#prompt", "no part of the game")
	s.carry(`.piece[data-at="reed:f6"]`, "reed:h7")
	s.says("#prompt", "cannot land on that one")
	s.click("#restore")

	s.daemon.Table.Fault("reed:e6", "noisy")
	s.pass(20 * time.Second)
	s.says("#faults", "eed:e6 (14 on the mat)")
	s.says("#workshop", "reed:e6 · 14")
}

// The table feels no colours, so only the page can show that its lights led the right man away.
func TestChromiumAHitSendsTheRightPieceBack(t *testing.T) {
	for name, n := range map[string]int{"backgammon": 2, "tousel": 1} {
		g := must(games.Find(name))
		hit, s := g.Lesson.Moves[n], sit(t, false, trace.Header{Game: g, Position: g.Lesson.Before(n), Spins: []engine.Spin{g.Lesson.Moves[n].Spin}})
		mat, mover := s.View().Mat, g.Lesson.Before(n).Turn()
		s.press("ok")
		s.pass(2 * time.Second)
		s.carry(s.pieceFor(hit.Steps[0], mover, ""), sensorOf(mat, hit.Steps[0].To))
		s.pass(3 * time.Second)
		s.press("ok")
		s.pass(3 * time.Second)
		s.followThePage()
		s.shows(fmt.Sprintf(`.piece[data-at=%q]:not([data-side="%d"])`, sensorOf(mat, hit.Steps[1].To), mover))
	}
}

func TestChromiumTheBrowserSpeaks(t *testing.T) {
	g := must(games.Find("checkers"))
	s := sit(t, false, trace.Header{Game: g, Position: must(g.Parse("B:W19,30:B1,15"))})
	eval[bool](s.page, "window.heard = [], speechSynthesis.speak = (sound) => { heard.push(sound.text); setTimeout(sound.onend) }, true")
	s.do(chromedp.Focus("#voice"), chromedp.KeyEvent(kb.ArrowDown))
	s.tap(`.piece[data-at="reed:d9"]`)
	s.felt()
	s.pass(time.Second)
	s.until("heard.join(' ').startsWith('You must jump')")
	s.shows(`#status.refusal`)
	s.shows(`[aria-label="e5 (15): black, may move"]`)
	s.shoot("must-jump")
}

// accessible fails on whatever axe-core holds to be serious, and on a page that is wider
// than the narrowest phone or cuts its card off there.
func (p *page) accessible(name string) {
	p.t.Helper()
	axe, err := os.ReadFile("../../.ci/web/node_modules/axe-core/axe.min.js")
	if err != nil {
		p.t.Skip("axe-core is not installed: run npm ci --prefix .ci/web")
	}
	eval[bool](p, "%s;true", axe)
	p.shoot(name)
	for _, width := range []int64{1280, 320} {
		p.do(chromedp.EmulateViewport(width, 700))
		found := eval[[]string](p, `axe.run().then(({violations}) => violations
			.filter(({impact}) => impact === 'serious' || impact === 'critical')
			.map(({id, nodes}) => id + ': ' + nodes[0].html.slice(0, 150) + nodes[0].failureSummary))`)
		for _, violation := range found {
			p.t.Errorf("%s at %d px: %s", name, width, violation)
		}
		if !eval[bool](p, `document.documentElement.scrollWidth <= innerWidth && [...document.querySelectorAll('#status')].every((c) => c.scrollHeight <= c.clientHeight)`) {
			p.t.Errorf("%s does not fit %d px", name, width)
		}
	}
	p.resize(p.touch)
}

func TestChromiumAccessibility(t *testing.T) {
	g := must(games.Find("touche"))
	s := sit(t, false, trace.Header{Game: g, Position: g.Lesson.Before(4)})
	origin := eval[string](s.page, "location.origin")
	s.shows(`[aria-label="e3: round, red, frozen"]`)
	s.shows(`.piece.frozen[data-at="hall:e3"]`)
	eval[bool](s.page, "document.querySelectorAll('details').forEach((d) => d.open = true) ?? true")
	s.shows("#whole figure img")
	s.accessible("axe-table")
	open(t, origin+"/watch", false).accessible("axe-watch")

	s.play(g.Lesson.Moves[4].Move)
	s.pass(3 * time.Second)
	s.says("#prompt", "hidden field")
	s.shows(`[aria-label="a3: square, white"]`)
	s.accessible("axe-won")

	p := open(t, origin+"/watch?game=1", true)
	p.shows("#moves button")
	p.do(chromedp.Focus("#moves button"), chromedp.KeyEvent(kb.Enter))
	p.says("#prompt", "hidden field")
	p.until("document.activeElement.matches('#moves button') && document.activeElement.offsetHeight >= 44")
	p.accessible("axe-replay")

	for _, g := range games.All {
		p := open(t, origin+RulesPath(g), false)
		p.until("document.images.length > 2 && [...document.images].every((image) => image.naturalWidth > 0)")
		p.accessible("rules-" + g.Name)
	}
	s.choose("backgammon")
	s.accessible("axe-backgammon")
}
