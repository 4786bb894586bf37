package daemon

// With changes the options of a table that has not yet run.
func (v *Virtual) With(change func(*Options)) { change(&v.options) }

// SpeakWith gives the table a voice. Call it before any time passes.
func (v *Virtual) SpeakWith(voice Voice) { v.options.Voice = voice }
