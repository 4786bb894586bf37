package daemon

import (
	"slices"
	"sync/atomic"
	"time"

	"parlour/hw"
	"parlour/internal/play/situation"
	"parlour/internal/show/words"
)

// Voice speaks beside the loop. Its methods never wait.
type Voice interface {
	Hold(sentences []string)
	Fault() *hw.Fault
}

// speech gives what the table has to say to the events, the pages and any voice.
type speech struct {
	words.Narrator
	detail words.Detail
	voice  Voice // may be nil
	muted  bool
	emit   func(situation.Event)

	shared atomic.Pointer[[]words.Utterance]
}

func (s *speech) step(now time.Duration, muted bool) {
	for line, due := s.Due(now); due; line, due = s.Due(now) {
		if line.Detail <= s.detail {
			s.emit(situation.Event{T: situation.Seconds(now), Event: "say", Code: line.Code, Text: line.Text})
		}
	}
	if last := s.shared.Load(); last != nil && slices.Equal(*last, s.Current()) && muted == s.muted {
		return
	}
	s.muted = muted
	s.shared.Store(new(s.Current()))
	if s.voice != nil {
		var sentences []string
		for _, u := range s.Current() {
			if u.Detail <= s.detail && !muted {
				sentences = append(sentences, u.Text)
			}
		}
		s.voice.Hold(sentences)
	}
}

// Speech lists what the table has said and still holds, in full. Any goroutine may
// call it.
func (d *Daemon) Speech() []words.Utterance {
	if said := d.speech.shared.Load(); said != nil {
		return *said
	}
	return nil
}
