package daemon

import "parlour/internal/trace"

// Record makes a table that has not yet run record as run --record does.
func (v *Virtual) Record(r *trace.Recorder) { v.options.Recorder = r }

// SpeakWith gives the table a voice. Call it before any time passes.
func (v *Virtual) SpeakWith(voice Voice) { v.options.Voice = voice }
