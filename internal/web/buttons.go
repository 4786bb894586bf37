package web

import (
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"parlour/hw"
)

const (
	shortestPress = 80 * time.Millisecond // long enough for an idle table's scan; also the shortest gap between presses
	longestPress  = 10 * time.Second
)

// buttons presses the modelled buttons.
type buttons struct {
	set      func(b hw.Button, down bool)
	pressing [3]sync.Mutex // by button: held during a press, so that no two presses run together
	down     [3]atomic.Bool
}

// ServeHTTP keeps a button down for as long as the request stays open, so that it is released if the client vanishes.
func (b *buttons) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	button, err := hw.ParseButton(r.URL.Query().Get("button"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	b.pressing[button].Lock()
	defer b.pressing[button].Unlock()
	const down, up = true, false
	b.move(button, down)
	http.NewResponseController(w).Flush()
	time.Sleep(shortestPress)
	select {
	case <-r.Context().Done():
	case <-time.After(longestPress):
	}
	b.move(button, up)
	time.Sleep(shortestPress)
}

func (b *buttons) move(button hw.Button, down bool) {
	b.set(button, down)
	b.down[button].Store(down)
}

// pressed names the buttons that are down.
func (b *buttons) pressed() []string {
	names := []string{}
	for button := range b.down {
		if b.down[button].Load() {
			names = append(names, hw.Button(button).String())
		}
	}
	return names
}
