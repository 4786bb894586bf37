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
	SetSentences(sentences []string) // see voice.Voice.SetSentences
	Fault() *hw.Fault
}

// speech gives what the table has to say to the events, the pages and any voice.
type speech struct {
	words.Narrator
	detail words.Detail // how much is said aloud
	voice  Voice        // may be nil
	muted  bool
	emit   func(situation.Event)

	shared atomic.Pointer[[]words.Utterance] // the current utterances, for other goroutines
}

// step emits a "say" event for each sentence that has come due. If the current sentences have changed, it passes them
// on to the pages and the voice.
func (s *speech) step(now time.Duration, muted bool) {
	for line, due := s.Due(now); due; line, due = s.Due(now) {
		if line.Detail <= s.detail {
			s.emit(situation.Event{T: situation.Seconds(now), Event: "say", Code: line.Code, Text: line.Text})
		}
	}
	last := s.shared.Load()
	sameSentences := last != nil && slices.Equal(*last, s.Current())
	if sameSentences && muted == s.muted {
		return
	}
	s.muted = muted
	s.shared.Store(new(s.Current()))
	if s.voice != nil {
		s.voice.SetSentences(s.toSayAloud())
	}
}

func (s *speech) toSayAloud() (sentences []string) {
	if s.muted {
		return nil
	}
	for _, u := range s.Current() {
		if u.Detail <= s.detail {
			sentences = append(sentences, u.Text)
		}
	}
	return sentences
}

// Speech lists what the table has said that is still true, at every level of detail. Any goroutine may call it.
func (d *Daemon) Speech() []words.Utterance {
	if said := d.speech.shared.Load(); said != nil {
		return *said
	}
	return nil
}
